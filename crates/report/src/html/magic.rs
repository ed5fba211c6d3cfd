//! A magic square or cube, which stands in place of a board.

use dawson_model::Problem;
use html_escape::encode_text;

/// The numbers of the solution as a table, or as one for each layer of a cube. It is empty if no
/// clue gives the size.
pub(super) fn tables(problem: &Problem) -> String {
    let mut clues = problem.printed.clues.iter();
    let side = clues.find_map(|(_, clue)| {
        let sides = clue.trim().to_lowercase().strip_prefix("size")?.to_owned();
        sides.split(['x', '×']).next()?.trim().parse::<u8>().ok().filter(|&side| side > 0)
    });
    let Some(side) = side.map(usize::from) else { return String::new() };
    let lines = problem.printed.solution.iter();
    let words = lines.flat_map(|(_, line)| line.split([' ', '\t', ',', ';', '/']));
    let cells: Vec<String> = (words.filter(|word| !word.is_empty()))
        .map(|word| format!("<td>{}", encode_text(word.trim_end_matches('.'))))
        .collect();
    let table = |layer: &[String]| {
        let rows: String = layer.chunks(side).map(|row| format!("<tr>{}", row.concat())).collect();
        format!("<table>{rows}</table>")
    };
    format!(
        "<div class=\"magic\">{}</div>",
        cells.chunks(side * side).map(table).collect::<String>()
    )
}
