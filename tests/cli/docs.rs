//! The README and the docs: their commands run, their links lead somewhere, and the answers on
//! the page about the classic game are the ones that the commands give.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{csv, run_with};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root().join("README.md")])
        .collect()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for path in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path()) {
        let target = to.join(path.file_name().unwrap());
        if path.is_dir() {
            copy_folder(&path, &target);
        } else {
            fs::copy(&path, &target).unwrap();
        }
    }
}

/// The arguments of each `chutes` line in the page's `sh` blocks.
fn commands(page: &str) -> Vec<Vec<String>> {
    let blocks = page
        .split("```sh\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().replace("\\\n", " "));
    let arguments = |line: &str| {
        let rest = line.strip_prefix("chutes ").or(line.strip_prefix("cargo run --release -- "))?;
        Some(shlex::split(rest).expect(line))
    };
    blocks.flat_map(|block| block.lines().filter_map(arguments).collect::<Vec<_>>()).collect()
}

#[test]
fn every_command_in_the_docs_runs() {
    let run_page = |path: &PathBuf| {
        let folder = tempfile::tempdir().unwrap();
        for name in ["data", "docs", "examples"] {
            copy_folder(&root().join(name), &folder.path().join(name));
        }
        let commands = commands(&fs::read_to_string(path).unwrap());
        for command in &commands {
            let result = run_with(
                folder.path(),
                &command.iter().map(String::as_str).collect::<Vec<_>>(),
                b"",
            );
            assert_eq!(result.code, Some(0), "{}: {command:?}\n{}", path.display(), result.stderr);
        }
        commands.len()
    };
    assert!(pages().iter().map(run_page).sum::<usize>() > 40);
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    for page in pages() {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            assert!(
                target.contains("://") || page.with_file_name(target).exists() || target.is_empty(),
                "{}: {target}",
                page.display()
            );
        }
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || readme.contains(&format!("(docs/{name})")), "{name}");
    }
}

#[track_caller]
fn assert_page_says(command: &str, answer: impl Fn(crate::common::Csv) -> Vec<String>) {
    let page = fs::read_to_string(root().join("docs/classic.md")).unwrap();
    let section = page
        .split("\n## ")
        .find(|section| section.contains(&format!("chutes {command}\n")))
        .expect(command);
    for words in answer(csv(command)) {
        assert!(section.replace('\n', " ").contains(&words), "no {words:?} in: {section}");
    }
}

#[test]
fn the_classic_page_gives_the_answers_of_its_commands() {
    assert_page_says("length classic --players 4", |length| {
        let rounds = ["mode_rounds", "median_rounds", "p90_rounds", "p99_rounds"]
            .map(|row| format!("round {}", length.value(row)));
        [
            format!("{:.2} rounds", length.value("mean_rounds")),
            format!("{:.2} spins", length.value("mean_rolls")),
        ]
        .into_iter()
        .chain(rounds)
        .collect()
    });
    for players in [1, 4] {
        assert_page_says(
            &format!("length classic --players {players} --by-round --max-rounds 7"),
            |curve| {
                assert_eq!(curve.number("6", "cumulative"), 0.0);
                vec![format!("1 game in {:.0}", 1.0 / curve.number("7", "probability"))]
            },
        );
    }
    assert_page_says("length classic --players 1 --by-round", |curve| {
        vec![format!("1 game in {:.0}", 1.0 / (1.0 - curve.number("144", "cumulative")))]
    });
    assert_page_says("length classic --players 4 --by-round", |curve| {
        vec![format!("1 game in {:.1} billion", 1e-9 / (1.0 - curve.number("144", "cumulative")))]
    });
    for players in [2, 4] {
        assert_page_says(&format!("odds classic --players {players}"), |odds| {
            odds.column("win_probability")
                .iter()
                .map(|win| format!("{:.2}%", 100.0 * win))
                .collect()
        });
    }
    let (ladders, chutes) = ("1,4,9,21,28,36,51,71,80", "16,47,49,56,62,64,87,93,95,98");
    for board in [
        "empty".into(),
        format!("classic --without {chutes}"),
        format!("classic --without {ladders}"),
    ] {
        let alone = csv(&format!("length {board} --players 1")).value("mean_rounds");
        assert_page_says(&format!("length {board} --players 4"), |length| {
            vec![format!("| {:.1} | {alone:.1} |", length.value("mean_rounds"))]
        });
    }
    assert_page_says("squares classic --players 4", |squares| {
        let visits = squares.column("expected_visits");
        let busiest = (1..100).max_by(|&a, &b| visits[a].total_cmp(&visits[b])).unwrap();
        let share = visits[..=50].iter().sum::<f64>() / visits.iter().sum::<f64>();
        crate::common::assert_close(
            share,
            {
                let plain = crate::common::oracle::solve("classic --players 4");
                plain.visits.range(..=50).map(|(_, count)| count).sum::<f64>() / plain.mean_turns()
            },
            1e-9,
        );
        vec![
            format!("{:.1}%", 100.0 * share),
            format!("square {busiest}, with {:.2}", visits[busiest]),
        ]
    });
}
