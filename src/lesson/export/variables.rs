//! A sketch's variables start afresh every frame, yet its functions can see them. In C that takes
//! a definition outside the frame's function, and an assignment inside it.

use rustc_hash::FxHashSet;
use tree_sitter::Node;

/// An outermost declaration of variables.
pub(super) struct Declaration<'a> {
    pub node: Node<'a>,
    pub code: &'a str,
}

/// One variable of a declaration.
struct Variable<'a> {
    name: &'a str,
    /// The name with its `*` and `[]`.
    declarator: &'a str,
    value: Option<Node<'a>>,
    /// The declarator and the value.
    whole: &'a str,
}

impl<'a> Declaration<'a> {
    /// Whether `node` declares a function rather than a variable.
    pub fn is_prototype(node: Node) -> bool {
        let around_name = declarators_of(node).into_iter().rev().nth(1);
        around_name.is_some_and(|declarator| declarator.kind() == "function_declarator")
    }

    /// Whether it cannot stay in the function: it is `wanted` outside, or C would refuse it there.
    pub fn must_move(&self, wanted: &FxHashSet<&str>) -> bool {
        let is_refused = |variable: &Variable| self.has("static") && !self.is_constant(variable);
        self.variables().iter().any(|variable| wanted.contains(variable.name) || is_refused(variable))
    }

    /// Its `text`, for inside the function. There C gives a variable with no value any value at all,
    /// where glstep gives it zero.
    pub fn with_zeros(&self, text: &str) -> String {
        let lasts = self.has("static") || self.has("extern");
        let unset = self.variables().into_iter().filter(|variable| variable.value.is_none() && !lasts);
        let resets: String = unset.map(|variable| self.reset(&variable)).collect();
        if resets.is_empty() { text.to_owned() } else { format!("{}\n{resets}", text.trim_end()) }
    }

    /// Its definition, and the statements that give it its values.
    pub fn split(&self) -> (String, String) {
        let variables = self.variables();
        let is_read_only = |variable: &Variable| self.has("const") && !variable.declarator.contains('*');
        let is_settled = |variable: &Variable| {
            self.is_constant(variable) && (self.has("static") || self.has("extern") || is_read_only(variable))
        };
        if variables.iter().all(is_settled) {
            return (format!("{}\n", self.text(self.node)), String::new());
        }
        let mut specifiers = self.specifiers().to_owned();
        if variables.iter().any(is_read_only) {
            specifiers = specifiers.replacen("const ", "", 1);
        }
        let definitions: Vec<String> = variables.iter().map(|variable| self.definition(variable)).collect();
        let mut resets: String = variables.iter().map(|variable| self.reset(variable)).collect();
        if self.has("static") {
            resets = format!(
                "{{\nstatic int glstep_done;\nif (!glstep_done) {{\n{resets}}}\nglstep_done = 1;\n}}\n"
            );
        }
        (format!("{specifiers}{};\n", definitions.join(", ")), resets)
    }

    fn definition(&self, variable: &Variable) -> String {
        match variable.value {
            Some(values) if variable.declarator.contains("[]") && !self.is_constant(variable) => {
                let count =
                    values.named_children(&mut values.walk()).filter(|value| !value.is_extra()).count();
                variable.declarator.replacen("[]", &format!("[{count}]"), 1)
            }
            // The values give the array its length.
            Some(_) if variable.declarator.contains("[]") => variable.whole.to_owned(),
            _ => variable.declarator.to_owned(),
        }
    }

    fn reset(&self, variable: &Variable) -> String {
        let Variable { name, declarator, value, whole } = *variable;
        let is_array = declarator.contains('[');
        if let Some(value) = value.filter(|value| !is_array && !value.kind().ends_with("_list")) {
            return format!("{name} = {};\n", self.text(value));
        }
        if value.is_none() && self.is_of_numbers() {
            return if is_array {
                format!("memset({name}, 0, sizeof {name});\n")
            } else {
                format!("{name} = 0;\n")
            };
        }
        // A static variable with no value is all zeros.
        let storage = if value.is_none() { "static " } else { "" };
        let specifiers = self.specifiers().replacen("static ", "", 1);
        let copy = if is_array || specifiers.contains('{') {
            format!("memcpy(&{name}, &glstep_start, sizeof glstep_start)")
        } else {
            format!("{name} = glstep_start")
        };
        format!("{{ {storage}{specifiers}{}; {copy}; }}\n", whole.replacen(name, "glstep_start", 1))
    }

    /// Whether C can work out the value before the program runs: it names only GL's and math.h's
    /// constants.
    fn is_constant(&self, variable: &Variable) -> bool {
        let mut pending: Vec<Node> = variable.value.into_iter().collect();
        while let Some(node) = pending.pop() {
            let is_macro = || ["GL_", "M_"].iter().any(|prefix| self.text(node).starts_with(prefix));
            if node.kind() == "call_expression" || node.kind() == "identifier" && !is_macro() {
                return false;
            }
            pending.extend(node.children(&mut node.walk()));
        }
        true
    }

    fn variables(&self) -> Vec<Variable<'a>> {
        let variable = |node: Node<'a>| {
            let value = node.child_by_field_name("value");
            let declarator = value.and(node.child_by_field_name("declarator")).unwrap_or(node);
            let name = declared_name(declarator, self.code);
            Variable { name, declarator: self.text(declarator), value, whole: self.text(node) }
        };
        self.node.children_by_field_name("declarator", &mut self.node.walk()).map(variable).collect()
    }

    /// All that comes before the first variable, as in `static const float `.
    fn specifiers(&self) -> &'a str {
        let first = self.node.child_by_field_name("declarator").unwrap_or(self.node);
        &self.code[self.node.start_byte()..first.start_byte()]
    }

    /// Whether its type is one of C's own or OpenGL's, and so not a structure or a class.
    fn is_of_numbers(&self) -> bool {
        self.node.child_by_field_name("type").is_some_and(|name| {
            matches!(name.kind(), "primitive_type" | "sized_type_specifier")
                || self.text(name).starts_with("GL")
        })
    }

    fn has(&self, keyword: &str) -> bool {
        self.node.children(&mut self.node.walk()).any(|child| self.text(child) == keyword)
    }

    fn text(&self, node: Node) -> &'a str {
        &self.code[node.byte_range()]
    }
}

/// `node`, and each declarator within the one before, down to the name.
fn declarators_of<'a>(node: Node<'a>) -> Vec<Node<'a>> {
    let inner = |node: &Node<'a>| match node.kind() {
        "parenthesized_declarator" | "reference_declarator" => node.named_child(0),
        _ => node.child_by_field_name("declarator"),
    };
    std::iter::successors(Some(node), inner).collect()
}

/// The name that a definition or a declarator declares.
pub(super) fn declared_name<'a>(node: Node, code: &'a str) -> &'a str {
    declarators_of(node).last().map_or("", |name| &code[name.byte_range()])
}

/// Every run of characters that could be a name.
pub(super) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|character: char| !character.is_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty())
}
