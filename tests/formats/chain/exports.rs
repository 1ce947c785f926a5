//! Chains as pandas, NumPy, R, PRISM and Storm export and print them.

use super::*;

#[test]
fn pandas_exports() {
    assert_all_read(
        "p.csv",
        ["a", "b"],
        &[
            // A crosstab, where `a` may be entered and `end` has no row; with margins.
            "from,a,b,end\na,0.5,0.25,0.25\nb,0.2,0.0,0.8\nAll,0.35,0.125,0.525\n",
            "to       a     b   end\nfrom                  \na      0.5  0.25  0.25\nb      0.2  0.00  0.80\n",
            // A stacked series: saved, with merged cells, and printed.
            ",,0\na,a,0.5\na,b,0.25\na,end,0.25\nb,a,0.2\nb,b,0.0\nb,end,0.8\n",
            "from,to,proportion\na,a,0.5\n,b,0.25\n,end,0.25\nb,a,0.2\n,end,0.8\n",
            ",,0\na,a,0.5\n,b,0.25\n,end,0.25\nb,a,0.2\n,end,0.8\n",
            "from  to \na     a      0.50\n      b      0.25\n      end    0.25\nb     a      0.20\n      end    0.80\nName: proportion, dtype: float64\n",
            "a  a      0.50\n   b      0.25\n   end    0.25\nb  a      0.20\n   end    0.80\ndtype: float64\n",
            "  from   to     p\n4    a    a  0.50\n0    a    b  0.25\n2    a  end  0.25\n1    b    a  0.20\n3    b  end  0.80\n",
            // An index before the names, and names last.
            ",state,a,b,end\n0,a,0.5,0.25,0.25\n1,b,0.2,0,0.8\n",
            "a,b,end,state\n0.2,0,0.8,b\n0.5,0.25,0.25,a\n0,0,1,end\n",
            ",a,b,end,state\n0,0.5,0.25,0.25,a\n1,0.2,0,0.8,b\n2,0,0,1,end\n",
            "       a     b  \\\na    0.5  0.25   \nb    0.2  0.00   \nend  0.0  0.00   \n\n      end  \na    0.25  \nb    0.80  \nend  1.00  \n",
            r#"{"columns":["a","b","end"],"index":["b","a","end"],"data":[[0.2,0,0.8],[0.5,0.25,0.25],[0,0,1]]}"#,
        ],
    );
}

#[test]
fn a_crosstab_may_lack_a_row_and_a_column() {
    // The door leads to the aisle, which is left with 1/4 a step.
    for (text, door) in [
        ("place,till,aisle\ndoor,0,1\naisle,0.25,0.75", "door"),
        ("\"\",\"aisle\",\"till\"\n\"aisle\",0.75,0.25\n\"door\",1,0", "door"),
        ("\"aisle\" \"till\"\n\"aisle\" 0.75 0.25\n\"door\" 1 0", "door"),
        ("PLACE,TILL,AISLE\ndoor,0,1\naisle,0.25,0.75", "door"),
        ("row_0,1,2\n0,1.0,0.0\n1,0.75,0.25", "0"),
    ] {
        let run = chain("p.csv", text, "");
        run.said(&["no row is given", "no column is given"]);
        assert_close(run.csv().number(door, "mean_steps"), 5.0, 1e-14);
    }
}

#[test]
fn r_exports() {
    assert_all_read(
        "p.txt",
        ["a", "b"],
        &[
            "\"from\" \"to\" \"p\"\n\"5\" \"a\" \"a\" 0.5\n\"2\" \"a\" \"b\" 0.25\n\"1\" \"a\" \"end\" 0.25\n\"3\" \"b\" \"a\" 0.2\n\"4\" \"b\" \"end\" 0.8\n",
            "\"state\" \"a\" \"b\" \"end\"\n\"1\" \"a\" 0.5 0.25 0.25\n\"2\" \"b\" 0.2 0 0.8\n",
            "Ward \n A  3 - dimensional discrete Markov Chain defined by the following states: \n a, b, end \n The transition matrix  (by rows)  is defined as follows: \n      a    b  end\na   0.5 0.25 0.25\nb   0.2 0.00 0.80\nend 0.0 0.00 1.00\n",
            "3 x 3 sparse Matrix of class \"dgCMatrix\"\n      a    b  end\na   0.5 0.25 0.25\nb   0.2 .    0.80\nend .   .    1.00\n",
            "> prop.table(counts, 1)\n    to\nfrom    a    b  end\n   a 0.50 0.25 0.25\n   b 0.20 0.00 0.80\n",
            "##       a    b  end\n## a   0.5 0.25 0.25\n## b   0.2 0.00 0.80\n## end 0.0 0.00 1.00\n",
            "      a    b\na   0.5 0.25\nb   0.2 0.00\nend 0.0 0.00\n     end\na   0.25\nb   0.80\nend 1.00\n",
        ],
    );
    assert_all_read(
        "p.txt",
        ["1", "2"],
        &[
            "     [,1] [,2] [,3]\n[1,] 0.5 0.25 0.25\n[2,] 0.2 0.00 0.80\n[3,] 0.0 0.00 1.00\n",
            "\"\",\"i\",\"j\",\"x\"\n\"1\",1,1,0.5\n\"2\",2,1,0.2\n\"3\",1,2,0.25\n\"4\",1,3,0.25\n\"5\",2,3,0.8\n",
            "3 x 3 sparse Matrix of class \"dgCMatrix\", with 5 entries \n  i j    x\n1 1 1 0.50\n2 2 1 0.20\n3 1 2 0.25\n4 1 3 0.25\n5 2 3 0.80\n",
        ],
    );
    let sorted = "\"from\" \"to\"\n\"3\" \"a\" \"a\"\n\"1\" \"a\" \"b\"\n\"2\" \"a\" \"a\"";
    assert_close(chain("p.txt", sorted, "--normalize").csv().number("a", "mean_steps"), 3.0, 1e-14);
}

#[test]
fn numbered_moves_and_lines_of_sizes() {
    let from_one = "1 1 0.5\n1 2 0.25\n1 3 0.25\n2 1 0.2\n2 2 0\n2 3 0.8\n";
    assert_all_read(
        "p.txt",
        ["1", "2"],
        &[
            from_one,
            ",index,1,2,3\n0,1,0.5,0.25,0.25\n1,2,0.2,0,0.8\n",
            ",1,2,3,state\n0,0.2,0,0.8,2\n1,0.5,0.25,0.25,1\n",
            &format!("3 6\n{from_one}"),
            &format!("3 3 6\n{from_one}"),
            &format!("3 3 6\n{from_one}").replace(' ', ","),
            "1.000000 1.000000 0.500000\n1.000000 2.000000 0.250000\n1.000000 3.000000 0.250000\n2.000000 1.000000 0.200000\n2.000000 3.000000 0.800000\n",
            "# to from p\n1 1 0.5\n2 1 0.25\n3 1 0.25\n1 2 0.2\n3 2 0.8\n",
            "# Made up\n# p,from,to\n0.5 1 1\n0.25 1 2\n0.25 1 3\n0.2 2 1\n0.8 2 3\n",
            "  (1, 1)\t0.5\n  (1, 2)\t0.25\n  (1, 3)\t0.25\n  (2, 1)\t0.2\n  (2, 3)\t0.8\n",
        ],
    );
    let matrix = "0.5 0.25 0.25\n0.2 0 0.8\n0 0 1\n";
    let tops = ["3", "3 3", "# rows: from, columns: to"].map(|top| format!("{top}\n{matrix}"));
    assert_all_read("p.txt", ["0", "1"], &tops.each_ref().map(String::as_str));
    assert_eq!(chain("p.csv", "0,1,1\n1,2,1\n2,3,1", "").csv().number("0", "mean_steps"), 3.0);
}

#[test]
fn names_that_look_like_comments_or_missing_values() {
    let edges = "from,to,p\na,a,0.5\na,b,0.25\na,end,0.25\nb,a,0.2\nb,end,0.8\n";
    let named = |name: &str| {
        edges.replace(",b,", &format!(",{name},")).replace("\nb,", &format!("\n{name},"))
    };
    assert_all_read(
        "p.csv",
        ["a", "#1"],
        &[&named("#1"), ",a,#1,end\na,0.5,0.25,0.25\n#1,0.2,0,0.8"],
    );
    assert_all_read("p.csv", ["a", "NA"], &[&named("NA"), &named("\"NA\"")]);
    assert_all_read("p.csv", ["a", "b"], &[&format!("{edges}#b,b,0.5\n")]);
    assert_all_read("p.csv", ["a", "é"], &[&named("é").replacen('é', "e\u{301}", 1)]);
}

#[test]
fn the_files_of_model_checkers() {
    let drn = "// Exported by storm\n@type: DTMC\n@value_type: double\n@parameters\n\n@reward_models\ncoins \n\
        @nr_states\n3\n@nr_choices\n3\n@model\nstate 0 [1] init\n//[s=0]\n\taction 0 [0]\n\t\t0 : 1/2\n\t\t1 : 0.25\n\
        \t\t2 : 0.25\nstate 1 [1] middle\n\taction 0 [0]\n\t\t0 : 0.2\n\t\t2 : 0.8\nstate 2 [0]\n\taction 0 [0]\n\t\t2 : 1\n";
    let pexp = format!(
        "# Transitions (DTMC)\n3 6\n{ENTRIES}\n# States\n(s)\n0:(0)\n1:(1)\n2:(2)\n\n# Labels\n\
         0=\"init\" 1=\"middle\"\n0: 0\n1: 1\n\n# Reward structure \"r\"\n# Transition rewards\n3 1\n0 1 7\n"
    );
    let row_form = "3 6\n0 0.5:0 0.25:1 0.25:2\n1 0.2:0 0.8:2 go\n2 1:2\n";
    for (name, text) in [("p.drn", drn), ("p.pexp", &pexp), ("p.tra", row_form)] {
        assert_all_read(name, ["0", "1"], &[text]);
        assert_all_read("p", ["0", "1"], &[text]);
    }
    for text in [drn, &pexp] {
        assert_close(
            chain("p", text, "--target middle").csv().number("0", "probability"),
            0.5,
            1e-14,
        );
    }
    chain("p.drn", drn.replace("DTMC", "CTMC"), "").refused(&["CTMC"]);
    chain("p.drn", drn.split("state 2").next().unwrap(), "").refused(&["promises 3 states"]);
}
