//! Text that is not ASCII: where it is a mistake it is the error, and elsewhere it is harmless.

use super::{fails, output};

#[test]
fn a_look_alike_is_named_with_what_was_meant() {
    fails("puts(“a”);", "1:6 the character `“` cannot be used in C (it only looks like `\"`");
    fails("int a = 1；\nint b;", "1:10 the character `；` cannot be used in C (it only looks like `;`");
    fails("puts（\"a\");", "1:5 the character `（` cannot be used in C (it only looks like `(`");
    fails("int a = –1;", "1:9 the character `–` cannot be used in C (it only looks like `-`");
    fails("puts(\"a”);", "1:8 `”` does not close a quote (it only looks like `\"`");
    fails("char c = 'a’;", "1:12 `’` does not close a quote (it only looks like `'`");
    fails("int a = １２;", "1:9 `１２` is not declared, and is not plain ASCII (it only looks like `12`");
    fails("int a = 1\u{200e};", "1:10 the invisible character U+200E cannot be used in C (delete it)");
    fails("int a = 1; \\ a++;", "1:12 the character `\\` cannot be used in C");
}

#[test]
fn in_directives_and_macros_the_error_is_where_the_character_was_typed() {
    fails("#define W –5\n\nint a = W;", "1:11 the character `–`");
    fails("#define W 5 宽度\n\nint a = W;", "1:13 `宽度` is not declared");
    fails("#define F(a，b) a\n\nF(1, 2);", "1:12 the character `，`");
    fails("#define F(a, b) a\nF(1，2);", "2:4 the character `，`");
    fails("#include “stdio.h”", "1:10 the character `“`");
    fails("#if 1 ＞ 0\n#endif", "1:7 the character `＞`");
    fails("#error 请用（C）", "1:2 #error 请用（C）");
}

#[test]
fn a_remark_without_its_slashes_is_blamed_whatever_follows() {
    for remark in ["绘制三角形", "绘制 三角形", "Привет мир", "Tuë Sölä-Viç", "结束(完", "🙂"]
    {
        for next in ["puts(\"a\");", "int b;", "a++;", "a = 1;", "p.x = 1;", "if (a) {}", "*q = 1;", ""] {
            let text =
                format!("struct {{ int x; }} p; int a, *q;\nvoid f() {{ a = 0;\n{remark}\n\n{next}\n}}");
            let word = remark.split([' ', '(']).next().unwrap();
            fails(&text, &format!("3:1 `{word}` is not declared, and is not plain ASCII (if it is a remark"));
        }
    }
    fails("int a = 30度;", "1:11 `度` is not declared");
}

#[test]
fn declared_names_are_not_blamed() {
    fails("float 角度 = 3\nputs(\"a\");", "1:12 expected `;` after `3`");
    fails("typedef struct { int x; } 点;\n点 p = 1 2;", "2:9 syntax error: `2` was not expected");
    fails("enum { 红, 绿 };\nint a = 红 + 绿 + b;", "2:17 `b` is not declared");
    fails("float größe;\ngröße = grüße;", "2:9 `grüße` is not declared (did you mean `größe`?)");
}

#[test]
fn odd_spaces_and_skipped_text_are_harmless() {
    let text = "#include <stdio.h>；\n#define UNUSED “x”\n#if 0\n这里；‘\n#endif 结束
        \u{3000}int\u{a0}a\u{200b} = 1; /* “ */ printf(\"（%d）\", a); // ；";
    assert_eq!(output(text), "（1）");
}
