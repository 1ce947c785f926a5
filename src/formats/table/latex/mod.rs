//! A table as LaTeX that needs no package, and that compiles alone or through `\input`.

mod escape;

use std::io::{self, Write};

use super::people::ColumnStyle;
use super::{Cell, Table};

/// Begins a document unless one has begun, which LaTeX marks by making `\@nodocument` do nothing.
const BEGIN: &str = r"% Compile this file, \input it, or copy a table from it. It needs no package.
\expandafter\ifx\csname @nodocument\endcsname\relax \def\chutesend{}\else
\documentclass{article}\begin{document}\def\chutesend{\end{document}}\fi";

/// The width of an article's text, and the gap between two columns, in digits.
const PAGE_WIDTH: usize = 69;
const GAP: usize = 3;
/// The lines of one `tabular`, which cannot break across pages.
const PAGE_LINES: usize = 30;
/// Longer cells wrap. The first column is repeated beside the others, so it gets less.
const WIDEST_FIRST: usize = 26;
const WIDEST_OTHER: usize = PAGE_WIDTH - WIDEST_FIRST - 2 * GAP;

/// The heading, the rows or matrices, the remarks and the error bound, as people read them.
pub(super) fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{BEGIN}\n{}\n", escape::LETTER)?;
    write_paragraph(&escape::text(&table.subject.heading()), out)?;
    for (caption, grid) in table.grids() {
        let caption = match grid.matrix {
            Some(name) => format!("${}$: {}", name.latex, escape::text(name.meaning)),
            None => escape::text(caption.unwrap_or_default()),
        };
        write_paragraph(&caption, out)?;
        match grid.matrix {
            Some(name) if fits_as_matrix(grid) => write_matrix(name.symbol, grid, out)?,
            _ => write_tabulars(grid, out)?,
        }
    }
    table.footnotes().try_for_each(|line| write_paragraph(&escape::text(&line), out))?;
    writeln!(out, r"\medskip\chutesend")
}

fn write_paragraph(latex: &str, out: &mut dyn Write) -> io::Result<()> {
    if latex.is_empty() { Ok(()) } else { writeln!(out, "\\noindent {latex}\n") }
}

fn fits_as_matrix(table: &Table) -> bool {
    const SYMBOL_AND_BRACKETS: usize = 8;
    let room =
        |(column, label): (ColumnStyle, &String)| column.width.max(escape::text_width(label)) + 2;
    let width: usize = table.measure(escape::width).into_iter().zip(&table.labels).map(room).sum();
    let height: usize = table.rows().map(|row| height(&row)).sum();
    width + SYMBOL_AND_BRACKETS <= PAGE_WIDTH && height <= PAGE_LINES
}

/// The lines that a row takes.
fn height(row: &[Cell]) -> usize {
    let lines = row.iter().enumerate().map(|(index, cell)| escape::height(cell, widest(index)));
    lines.max().unwrap_or(1)
}

/// A column's name in LaTeX, on several lines if that keeps the column narrow. It widens `column`
/// as far as it must.
fn header(label: &str, column: &mut ColumnStyle, widest: usize) -> String {
    const NARROWEST: usize = 13;
    let mut lines: Vec<String> = Vec::new();
    for word in label.split(' ') {
        match lines.last_mut() {
            Some(line)
                if escape::text_width(&format!("{line} {word}")) <= column.width.max(NARROWEST) =>
            {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    column.width = lines.iter().map(|line| escape::text_width(line)).fold(column.width, usize::max);
    if lines.len() == 1 || column.width > widest {
        return escape::text(label);
    }
    let side = if column.is_numeric { 'r' } else { 'l' };
    let lines: Vec<String> = lines.iter().map(|line| escape::text(line)).collect();
    format!(r"\shortstack[{side}]{{\strut {}}}", lines.join(r"\\"))
}

/// A matrix in brackets, with the names of its rows and columns outside them.
fn write_matrix(symbol: &str, table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let boxed = |latex: String| format!(r"\mbox{{{latex}}}");
    let names: Vec<String> = table.labels[1..].iter().map(|l| boxed(escape::text(l))).collect();
    writeln!(out, "\\[ {symbol} = \\bordermatrix{{\n & {} \\cr", names.join(" & "))?;
    for row in table.rows() {
        let cells: Vec<String> = row.iter().map(|cell| boxed(escape::cell(cell))).collect();
        writeln!(out, r"\rule[-1ex]{{0pt}}{{3.4ex}}{} \cr", cells.join(" & "))?;
    }
    writeln!(out, "}} \\]\n")
}

/// Cuts the table into pieces that fit a page. Each repeats the header and the first column.
fn write_tabulars(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut columns = table.measure(escape::width);
    let labelled = columns.iter_mut().zip(&table.labels).enumerate();
    let headers: Vec<String> =
        labelled.map(|(index, (column, label))| header(label, column, widest(index))).collect();
    let bands = bands(&columns);
    let mut rows = table.rows_for_people().peekable();
    loop {
        let (mut page, mut used) = (Vec::new(), 0);
        while let Some(row) = rows.next_if(|row| used == 0 || used + height(row) <= PAGE_LINES) {
            used += height(&row);
            page.push(row);
        }
        bands.iter().try_for_each(|band| write_tabular(&headers, &columns, band, &page, out))?;
        if rows.peek().is_none() {
            return Ok(());
        }
    }
}

fn widest(column: usize) -> usize {
    if column == 0 { WIDEST_FIRST } else { WIDEST_OTHER }
}

/// Groups of columns that fit side by side, each beginning with the first.
fn bands(columns: &[ColumnStyle]) -> Vec<Vec<usize>> {
    let room = |index: usize| columns[index].width.min(widest(index)) + GAP;
    let mut bands: Vec<Vec<usize>> = Vec::new();
    for index in 0..columns.len() {
        match bands.last_mut() {
            Some(band)
                if band.iter().chain([&index]).map(|&i| room(i)).sum::<usize>() <= PAGE_WIDTH =>
            {
                band.push(index);
            }
            Some(_) => bands.push(vec![0, index]),
            None => bands.push(vec![0]),
        }
    }
    bands
}

fn write_tabular(
    headers: &[String],
    columns: &[ColumnStyle],
    band: &[usize],
    rows: &[Vec<Cell>],
    out: &mut dyn Write,
) -> io::Result<()> {
    let wraps = |index: usize| columns[index].width > widest(index);
    let alignment = |&index: &usize| match columns[index].is_numeric {
        _ if wraps(index) => format!("p{{{}em}}", widest(index) / 2),
        true => "r".into(),
        false => "l".into(),
    };
    let line = |latex: &dyn Fn(usize) -> String| {
        let ragged = |index| match wraps(index) {
            true => format!(r"\rightskip=0pt plus 1fil\relax {}", latex(index)),
            false => latex(index),
        };
        band.iter().copied().map(ragged).collect::<Vec<_>>().join(" & ")
    };
    let alignments: String = band.iter().map(alignment).collect();
    writeln!(out, r"\begin{{center}}\renewcommand\arraystretch{{1.25}}")?;
    writeln!(out, "\\begin{{tabular}}{{{alignments}}}\n\\hline")?;
    writeln!(out, "{} \\\\\n\\hline", line(&|index| headers[index].clone()))?;
    for row in rows {
        writeln!(out, r"{} \\", line(&|index| escape::cell(&row[index])))?;
    }
    writeln!(out, "\\hline\n\\end{{tabular}}\n\\end{{center}}\n")
}
