//! Turns each Rust block of the README and the manual into a test, for `manual.rs` to include.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// Returns the language and the text of each fenced code block.
fn code_blocks(page: &str) -> Vec<(String, String)> {
    let (mut blocks, mut events) = (Vec::new(), Parser::new(page));
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event {
            let mut code = String::new();
            while let Some(Event::Text(text)) = events.next() {
                code += &text;
            }
            blocks.push((language.into_string(), code));
        }
    }
    blocks
}

fn write_tests(path: &Path, tests: &mut String) -> Result<(), Box<dyn Error>> {
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|entry| write_tests(&entry?.path(), tests));
    }
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let Some(page) = file_name.strip_suffix(".md") else { return Ok(()) };
    let page = page.to_lowercase().replace('-', "_");
    let blocks = code_blocks(&fs::read_to_string(path)?);
    let rust_blocks = blocks.iter().enumerate().filter(|(_, block)| block.0.starts_with("rust"));
    for (number, (index, (language, code))) in (1..).zip(rust_blocks) {
        if language == "rust,ignore" {
            writeln!(tests, "#[test] fn {page}_{number}() {{ assert_is_quoted({code:?}); }}")?;
        } else {
            let output = blocks.get(index + 1).filter(|block| block.0 == "text");
            let output = output.map_or("", |block| &block.1);
            let test = format!("#[test] fn runs() {{ crate::assert_prints(main, {output:?}); }}");
            writeln!(tests, "mod {page}_{number} {{\n{code}{test}\n}}")?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut tests = String::new();
    for path in ["../../README.md", "../../docs"] {
        println!("cargo::rerun-if-changed={path}");
        write_tests(Path::new(path), &mut tests)?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), tests)?)
}
