//! The Fortran module: the constants and functions of the C header, under the same names.

use crate::COMMAND;

pub fn module(header: &str) -> String {
    let constant = |line: &str| {
        let (name, value) = line.strip_prefix("#define ")?.split_once(' ')?;
        let kind = if name.ends_with("_SIZE") { "c_size_t" } else { "c_int" };
        Some(format!("  integer({kind}), parameter :: {name} = {value}\n"))
    };
    let prototypes = header.lines().filter(|line| !line.starts_with("//"));
    let interfaces = prototypes.filter_map(|line| line.strip_suffix(");")).map(interface);
    include_str!("module.f90.in")
        .replace("@COMMAND@", COMMAND)
        .replace("@CONSTANTS@\n", &String::from_iter(header.lines().filter_map(constant)))
        .replace("@INTERFACES@\n", &String::from_iter(interfaces))
}

/// A C declaration such as `const float *shape`.
struct Declaration<'a> {
    name: &'a str,
    /// The Fortran type, or that of what it points to. `None` for `void` and for objects.
    element: Option<String>,
    is_pointer: bool,
    is_const: bool,
}

impl<'a> Declaration<'a> {
    fn new(text: &'a str) -> Self {
        let (c_type, name) = text.rsplit_once([' ', '*']).expect("a type comes before the name");
        let element = match c_type.split_whitespace().last().expect("there is a type") {
            "lanerand_argument" => Some("type(lanerand_argument)".into()),
            object if object == "void" || object.starts_with("lanerand_") => None,
            "char" => Some("character(kind=c_char)".into()),
            "bool" => Some("logical(c_bool)".into()),
            real @ ("float" | "double") => Some(format!("real(c_{real})")),
            // Fortran has no unsigned integers.
            integer => Some(format!("integer(c_{})", integer.trim_start_matches('u'))),
        };
        Self { name, element, is_pointer: text.contains('*'), is_const: text.starts_with("const ") }
    }

    fn dummy(&self) -> String {
        let (name, intent) = (self.name, if self.is_const { "in" } else { "inout" });
        match &self.element {
            None => format!("type(c_ptr), value :: {name}"),
            Some(element) if self.is_pointer => format!("{element}, intent({intent}) :: {name}(*)"),
            Some(element) => format!("{element}, value :: {name}"),
        }
    }
}

fn interface(prototype: &str) -> String {
    let (result, parameters) = prototype.split_once('(').expect("a prototype has parameters");
    let Declaration { name, element, is_pointer, .. } = Declaration::new(result);
    let parameters = parameters.split(", ").filter(|&parameter| parameter != "void");
    let parameters = Vec::from_iter(parameters.map(Declaration::new));
    let (prefix, unit) = match element {
        _ if is_pointer => ("type(c_ptr) ".into(), "function"),
        Some(element) => (element + " ", "function"),
        None => (String::new(), "subroutine"),
    };
    let names = Vec::from_iter(parameters.iter().map(|parameter| parameter.name)).join(", ");
    let dummies = String::from_iter(parameters.iter().map(|p| format!("      {}\n", p.dummy())));
    format!(
        "    {prefix}{unit} {name} &\n        ({names}) bind(c)\n      import\n{dummies}    end {unit}\n"
    )
}
