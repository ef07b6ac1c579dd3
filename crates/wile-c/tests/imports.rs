//! C#'s `Native.cs` must be what `include/wile.h` gives. `WILE_WRITE=1 cargo test -p wile-c` writes both.

use std::fs;

const NATIVE: &str = "../../bindings/csharp/package/Runtime/Interop/Native.cs";

const OPENING: &str = r#"// This file is generated from wile.h; see crates/wile-c/tests/imports.rs.
#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wile
{
    /// <summary>The functions of wile.h.</summary>
    internal static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "wile_c";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;
"#;

// Cargo runs test files in the order of their names, so the header has been written by now.
#[test]
fn the_imports_are_up_to_date() {
    let header = fs::read_to_string("include/wile.h").unwrap();
    let imports: String = prototypes(&header).iter().map(|prototype| import(prototype)).collect();
    let version = format!("        internal const string Version = \"{}\";\n", env!("CARGO_PKG_VERSION"));
    let made = format!("{OPENING}{version}{imports}    }}\n}}\n");

    if std::env::var_os("WILE_WRITE").is_some() {
        fs::write(NATIVE, &made).unwrap();
    }
    let committed = fs::read_to_string(NATIVE).unwrap();
    assert!(committed.lines().eq(made.lines()), "Native.cs is stale; run this test with WILE_WRITE=1");
}

fn prototypes(header: &str) -> Vec<String> {
    let (_, rest) = header.split_once("extern \"C\" {").unwrap();
    let (functions, _) = rest.split_once("}  // extern \"C\"").unwrap();
    let code: String = functions.lines().filter(|line| !line.starts_with(['/', '#'])).collect();
    code.split_terminator(';').map(String::from).collect()
}

/// A parameter, or a function with what it returns: `const struct WileDef *def`.
struct Declaration<'a> {
    is_const: bool,
    base: &'a str,
    stars: usize,
    name: &'a str,
}

impl Declaration<'_> {
    fn parse(text: &str) -> Declaration<'_> {
        let words: Vec<_> = text.split([' ', '*']).filter(|word| !matches!(*word, "" | "struct")).collect();
        let (is_const, base, name) = match words[..] {
            ["const", base, name] => (true, base, name),
            [base, name] => (false, base, name),
            _ => panic!("cannot read `{text}`"),
        };
        Declaration { is_const, base, stars: text.matches('*').count(), name }
    }
}

fn import(prototype: &str) -> String {
    let (head, list) = prototype.strip_suffix(')').and_then(|it| it.split_once('(')).expect(prototype);
    let function = Declaration::parse(head);
    let declared: Vec<_> = list.split(',').filter(|it| *it != "void").map(Declaration::parse).collect();
    let parameters = declared.iter().enumerate().map(|(index, parameter)| {
        let ty = parameter_type(function.name, parameter, &declared[index + 1..]);
        // C# would pass four bytes.
        let marshalling = if parameter.base == "bool" { "[MarshalAs(UnmanagedType.U1)] " } else { "" };
        format!("\n            {marshalling}{ty} {}", parameter_name(parameter.name))
    });
    let returned = if function.stars > 0 { "IntPtr".into() } else { value_type(function.base) };
    format!(
        "\n        [DllImport(Library, CallingConvention = Cdecl)]\n        internal static extern {returned} {}({});\n",
        function.name,
        parameters.collect::<Vec<_>>().join(","),
    )
}

/// C does not say whether a pointer is to one thing or to many, so the names of the `later` parameters tell.
fn parameter_type(function: &str, parameter: &Declaration<'_>, later: &[Declaration<'_>]) -> String {
    let Declaration { is_const, base, stars, name } = *parameter;
    let ty = value_type(base);
    let is_sized = later.first().is_some_and(|next| next.name.ends_with("_size"));
    let is_list = later.get(usize::from(is_sized)).is_some_and(|next| next.name == "capacity");
    let (is_handle, frees) = (ty.ends_with("Handle"), function.ends_with("_free"));
    match (stars, base) {
        // C takes an enum as a number, as the caller may pass one that is out of range.
        (0, "uint32_t") => match name {
            "kind" => "EventKind".into(),
            "sort" | "outcome" | "reason" | "report" => capitalized(name),
            _ => ty,
        },
        (0, _) => ty,
        (1, "void") => "IntPtr".into(),
        (1, "char") if is_const => "byte[]?".into(),
        // A safe handle is closed by the time that it is freed.
        (1, _) if is_handle && frees => "IntPtr".into(),
        (1, _) if is_handle => ty,
        (2, _) if is_handle => format!("out {ty}"),
        (1, _) if frees => format!("ref {ty}"),
        (1, _) if is_const && is_sized => format!("in {ty}"),
        // C# has a struct for each sort of id.
        (1, "WileId" | "WileObject") if is_const || is_list => "void*".into(),
        (1, _) if is_const || is_list => format!("{ty}*"),
        (1, _) => format!("out {ty}"),
        _ => panic!("C# has no type for `{name}` of `{function}`"),
    }
}

fn value_type(base: &str) -> String {
    let ty = match base {
        "void" | "bool" | "double" => base,
        "char" | "uint8_t" => "byte",
        "uint16_t" => "ushort",
        "uint32_t" => "uint",
        "uint64_t" | "WileId" | "WileObject" => "ulong",
        "size_t" => "nuint",
        "WileRun" => "RunId",
        "WileAllocateFn" | "WileFreeFn" | "WileLogFn" => "IntPtr",
        _ => match base.strip_prefix("Wile").unwrap_or_else(|| panic!("C# has no type for `{base}`")) {
            own @ ("Status" | "Point" | "PathQuestion" | "PathAnswer" | "QuestionId" | "ReadFn") => own,
            own @ ("Entry" | "Booking" | "Member" | "RoleDeclaration") => own,
            own @ ("Domain" | "Builder" | "Runtime") => return format!("{own}Handle"),
            own => return format!("Raw{own}"),
        },
    };
    ty.into()
}

fn parameter_name(name: &str) -> String {
    match name {
        "out" | "object" | "event" => format!("@{name}"),
        _ => name
            .split('_')
            .enumerate()
            .map(|(at, word)| if at == 0 { word.into() } else { capitalized(word) })
            .collect(),
    }
}

fn capitalized(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}
