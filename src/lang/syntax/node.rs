//! The syntax tree. Its kinds and fields are those of tree-sitter's C++ grammar.

use std::sync::LazyLock;

use bumpalo::Bump;
use tree_sitter::{Language, Tree, TreeCursor};

use super::{Result, Spelling, errors, is_type_keyword};
use crate::lang::limits::MAX_NESTING;
use crate::lang::token::{Token, TokenKind, cover};
use crate::source::{Diagnostic, Span};

/// Defines an enum with a variant `Other`, and `from_name` for the grammar's names of the rest.
macro_rules! grammar_names {
    ($(#[$doc:meta])* $enum:ident { $($variant:ident = $($name:literal)|+,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(in crate::lang) enum $enum { $($variant,)* Other }

        impl $enum {
            fn from_name(name: Option<&str>) -> Self {
                match name { $(Some($($name)|+) => Self::$variant,)* _ => Self::Other }
            }
        }
    };
}

grammar_names! {
    /// What a node is.
    Kind {
        // A name or a literal. The two cannot be told apart by their spelling, only by their token.
        Atom = "identifier" | "field_identifier" | "type_identifier" | "namespace_identifier"
            | "statement_identifier" | "number_literal" | "primitive_type" | "this" | "auto",
        Qualified = "qualified_identifier",
        TemplateName = "template_type" | "template_function" | "template_method",
        SpecialName = "destructor_name" | "operator_name",
        ConversionName = "operator_cast",

        Parentheses = "parenthesized_expression",
        Unary = "unary_expression" | "pointer_expression",
        Update = "update_expression",
        Binary = "binary_expression",
        Assignment = "assignment_expression",
        Conditional = "conditional_expression",
        Comma = "comma_expression",
        Call = "call_expression",
        Subscript = "subscript_expression",
        Member = "field_expression",
        Cast = "cast_expression",
        Sizeof = "sizeof_expression",
        CompoundLiteral = "compound_literal_expression",
        New = "new_expression",
        Delete = "delete_expression",
        Lambda = "lambda_expression",
        Arguments = "argument_list",
        Braces = "initializer_list",
        Designated = "initializer_pair",

        Block = "compound_statement",
        ExpressionStatement = "expression_statement",
        If = "if_statement",
        While = "while_statement",
        Do = "do_statement",
        For = "for_statement",
        RangeFor = "for_range_loop",
        Switch = "switch_statement",
        Case = "case_statement",
        Break = "break_statement",
        Continue = "continue_statement",
        Return = "return_statement",
        Goto = "goto_statement",
        Labelled = "labeled_statement",
        Condition = "condition_clause",

        Declaration = "declaration" | "field_declaration",
        Parameter = "parameter_declaration" | "optional_parameter_declaration",
        Function = "function_definition",
        Typedef = "type_definition",
        Alias = "alias_declaration",
        Template = "template_declaration",

        Namespace = "namespace_definition",
        Using = "using_declaration",
        Friend = "friend_declaration",
        Access = "access_specifier",
        Class = "struct_specifier" | "class_specifier" | "union_specifier",
        Bases = "base_class_clause",
        Enum = "enum_specifier",
        Auto = "placeholder_type_specifier",
        Decltype = "decltype",
        DependentType = "dependent_type",
        TypeDescriptor = "type_descriptor",
        Specifier = "storage_class_specifier" | "type_qualifier",
        MemberInitialisers = "field_initializer_list",
        BitField = "bitfield_clause",
        TrailingResult = "trailing_return_type",

        Initialised = "init_declarator",
        PointerTo = "pointer_declarator" | "abstract_pointer_declarator",
        ReferenceTo = "reference_declarator" | "abstract_reference_declarator",
        ArrayOf = "array_declarator" | "abstract_array_declarator",
        FunctionOf = "function_declarator" | "abstract_function_declarator",
        Grouped = "parenthesized_declarator" | "abstract_parenthesized_declarator",
    }
}

grammar_names! {
    /// What a node is to its parent.
    Field {
        Alternative = "alternative",
        Argument = "argument",
        Arguments = "arguments" | "indices",
        Body = "body",
        Condition = "condition",
        Consequence = "consequence",
        Declarator = "declarator",
        Designator = "designator",
        Function = "function",
        Initialiser = "initializer",
        Left = "left",
        Length = "size" | "length",
        Name = "name" | "field" | "label",
        Parameters = "parameters",
        Placement = "placement",
        Right = "right",
        Scope = "scope",
        Type = "type",
        Update = "update",
        Value = "value" | "default_value" | "default_type",
    }
}

/// A piece of syntax. Punctuation and keywords have no nodes: they are read from `tokens`.
#[derive(Clone, Copy, Debug)]
pub(in crate::lang) struct Node<'a> {
    pub kind: Kind,
    pub field: Field,
    /// Never empty.
    pub tokens: &'a [Token<'a>],
    pub children: &'a [Node<'a>],
}

impl<'a> Node<'a> {
    pub fn first(&self) -> &'a Token<'a> {
        &self.tokens[0]
    }

    pub fn last(&self) -> &'a Token<'a> {
        &self.tokens[self.tokens.len() - 1]
    }

    /// The text of the token that follows the first child, such as a binary operator.
    pub fn infix(&self) -> &'a str {
        self.children
            .first()
            .and_then(|left| self.tokens.get(left.tokens.len()))
            .map_or("", |token| token.text)
    }

    pub fn span(&self) -> Span {
        cover(self.first().span, self.last().span)
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(), message)
    }

    pub fn unsupported(&self) -> Diagnostic {
        let words: Vec<_> = self.tokens.iter().take(8).map(|token| token.text).collect();
        let more = if self.tokens.len() > words.len() { " ..." } else { "" };
        self.error(format!("`{}{more}` is not supported here", words.join(" ")))
    }

    pub fn get(&self, field: Field) -> Option<&'a Node<'a>> {
        self.children.iter().find(|child| child.field == field)
    }

    pub fn all(&self, field: Field) -> impl Iterator<Item = &'a Node<'a>> + use<'a> {
        self.children.iter().filter(move |child| child.field == field)
    }

    pub fn find(&self, kind: Kind) -> Option<&'a Node<'a>> {
        self.children.iter().find(|child| child.kind == kind)
    }

    /// A field that every supported form of this node has.
    pub fn need(&self, field: Field) -> Result<&'a Node<'a>> {
        self.get(field).ok_or_else(|| self.unsupported())
    }

    /// The last child, which every supported form of this node has.
    pub fn inner(&self) -> Result<&'a Node<'a>> {
        self.children.last().ok_or_else(|| self.unsupported())
    }

    /// The children of a field that is a list, or none.
    pub fn list(&self, field: Field) -> &'a [Node<'a>] {
        self.get(field).map_or(&[], |list| list.children)
    }

    /// Whether it is parsed as a type, but is only a name, which may as well be a value's.
    pub fn is_bare_type(&self) -> bool {
        self.kind == Kind::TypeDescriptor
            && matches!(self.children, [only] if matches!(only.kind, Kind::Atom | Kind::Qualified))
    }

    /// Whether a declaration has a word such as `static`.
    pub fn has_specifier(&self, word: &str) -> bool {
        let mut before_names = self.children.iter().take_while(|child| child.field != Field::Declarator);
        before_names.any(|child| child.kind == Kind::Specifier && child.first().text == word)
    }
}

/// Our kinds and fields, by tree-sitter's numbers. Nodes without a name have no kind.
struct Grammar {
    kinds: Vec<Option<Kind>>,
    fields: Vec<Field>,
}

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let language = Language::from(tree_sitter_cpp::LANGUAGE);
    let kind =
        |id: u16| language.node_kind_is_named(id).then(|| Kind::from_name(language.node_kind_for_id(id)));
    Grammar {
        kinds: (0..language.node_kind_count() as u16).map(kind).collect(),
        fields: (0..=language.field_count() as u16)
            .map(|id| Field::from_name(language.field_name_for_id(id)))
            .collect(),
    }
});

/// The items in the block that `tree` consists of.
pub(super) fn convert<'a>(
    arena: &'a Bump,
    tree: &Tree,
    tokens: &'a [Token<'a>],
    spelling: &Spelling,
) -> Result<&'a [Node<'a>]> {
    let mut converter =
        Converter { arena, tokens, spelling, grammar: &GRAMMAR, cursor: tree.walk(), pending: Vec::new() };
    converter.cursor.goto_first_child();
    converter.children(0)
}

struct Converter<'a, 't> {
    arena: &'a Bump,
    tokens: &'a [Token<'a>],
    spelling: &'t Spelling,
    grammar: &'t Grammar,
    cursor: TreeCursor<'t>,
    /// The finished children of all the nodes that the cursor is in.
    pending: Vec<Node<'a>>,
}

impl<'a> Converter<'a, '_> {
    fn children(&mut self, depth: usize) -> Result<&'a [Node<'a>]> {
        if !self.cursor.goto_first_child() {
            return Ok(&[]);
        }
        let start = self.pending.len();
        loop {
            self.node(depth)?;
            if !self.cursor.goto_next_sibling() {
                break;
            }
        }
        self.cursor.goto_parent();
        Ok(self.arena.alloc_slice_fill_iter(self.pending.drain(start..)))
    }

    fn node(&mut self, depth: usize) -> Result<()> {
        let node = self.cursor.node();
        let Some(&Some(kind)) = self.grammar.kinds.get(usize::from(node.kind_id())) else { return Ok(()) };
        // The space after a word comes after the tokens that were merged into it.
        let range =
            self.spelling.tokens_before(node.start_byte())..self.spelling.tokens_before(node.end_byte());
        let Some(tokens @ [first, ..]) = self.tokens.get(range.clone()) else { return Ok(()) };
        if depth > MAX_NESTING {
            return Err(errors::too_deep(first.span));
        }
        // Where a keyword makes no sense, tree-sitter takes it for a name.
        if kind == Kind::Atom
            && first.kind == TokenKind::Keyword
            && !is_type_keyword(first.text)
            && !matches!(first.text, "this" | "auto")
        {
            return Err(errors::describe(&self.tokens[..range.start], Some(first)));
        }
        let field =
            self.cursor.field_id().map_or(Field::Other, |id| self.grammar.fields[usize::from(id.get())]);
        let children = if kind == Kind::Atom { &[] } else { self.children(depth + 1)? };
        self.pending.push(self.bind_prefix(self.bind_postfix(Node { kind, field, tokens, children })));
        Ok(())
    }

    /// The grammar reads `++i %= 2` as `++(i %= 2)`. This moves the `++` to the left operand.
    fn bind_prefix(&self, node: Node<'a>) -> Node<'a> {
        let (Kind::Update, [Node { kind: Kind::Assignment, children: [left, right], .. }]) =
            (node.kind, node.children)
        else {
            return node;
        };
        let update = Node {
            field: left.field,
            tokens: &node.tokens[..=left.tokens.len()],
            children: std::slice::from_ref(left),
            ..node
        };
        Node { kind: Kind::Assignment, children: self.arena.alloc([update, *right]), ..node }
    }

    /// The grammar reads `-i++` as `(-i)++`. This moves a postfix operator inside any prefix ones.
    fn bind_postfix(&self, node: Node<'a>) -> Node<'a> {
        let is_postfix =
            |node: &Node<'_>| node.kind == Kind::Update && !matches!(node.first().text, "++" | "--");
        let [prefixed] = node.children else { return node };
        let is_prefixed = matches!(prefixed.kind, Kind::Unary | Kind::Cast | Kind::Sizeof | Kind::Update)
            && !is_postfix(prefixed);
        let Some((operand, before)) =
            prefixed.children.split_last().filter(|_| is_postfix(&node) && is_prefixed)
        else {
            return node;
        };
        let tokens = &node.tokens[prefixed.tokens.len() - operand.tokens.len()..];
        let update = self.bind_postfix(Node {
            field: operand.field,
            tokens,
            children: std::slice::from_ref(operand),
            ..node
        });
        Node {
            kind: prefixed.kind,
            children: self.arena.alloc_slice_copy(&[before, &[update]].concat()),
            ..node
        }
    }
}
