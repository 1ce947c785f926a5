//! The least that makes a workbook, from sheets given as a name and lines of comma-separated cells.

// Each test file uses its own part of this.
#![allow(dead_code)]

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

pub fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, text) in parts {
        zip.start_file(*name, stored).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The rows of a sheet as XML, given the XML of a number, of text and of a row.
fn rows(sheet: &str, number: &str, text: &str, row: &str) -> String {
    let cell =
        |cell: &str| if cell.parse::<f64>().is_ok() { number } else { text }.replace('@', cell);
    sheet
        .lines()
        .map(|line| row.replace('@', &line.split(',').map(cell).collect::<String>()))
        .collect()
}

pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let (mut names, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (n, (name, sheet)) in (1..).zip(sheets) {
        names += &format!(r#"<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/sheet{n}.xml"/>"#
        );
        let rows = rows(
            sheet,
            "<c><v>@</v></c>",
            r#"<c t="inlineStr"><is><t>@</t></is></c>"#,
            "<row>@</row>",
        );
        parts.push((
            format!("xl/worksheets/sheet{n}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root = format!(
        r#"<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{names}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
    ]);
    zipped(&parts.iter().map(|(name, xml)| (name.as_str(), xml.as_str())).collect::<Vec<_>>())
}

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

pub fn ods(sheets: &[(&str, &str)]) -> Vec<u8> {
    let table = |(name, sheet): &(&str, &str)| {
        let number = r#"<table:table-cell office:value-type="float" office:value="@"/>"#;
        let text =
            r#"<table:table-cell office:value-type="string"><text:p>@</text:p></table:table-cell>"#;
        let rows = rows(sheet, number, text, "<table:table-row>@</table:table-row>");
        format!(r#"<table:table table:name="{name}">{rows}</table:table>"#)
    };
    ods_of(&sheets.iter().map(table).collect::<String>())
}

/// An ODS file around the XML of its tables.
pub fn ods_of(tables: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

/// The same archive with the text of one part changed.
pub fn with_part(archive: &[u8], part: &str, change: impl Fn(&str) -> String) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(archive)).unwrap();
    let names: Vec<String> = archive.file_names().map(|name| name.unwrap().into()).collect();
    let text = |name: &String| {
        let text = std::io::read_to_string(archive.by_name(name).unwrap()).unwrap();
        if name == part { change(&text) } else { text }
    };
    let texts: Vec<String> = names.iter().map(text).collect();
    zipped(&names.iter().zip(&texts).map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>())
}
