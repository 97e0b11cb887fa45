//! A whole game for three, worked out once by a player who reads the text view and keeps score.

use crate::common::Sandbox;
use std::sync::LazyLock;

pub const ARGUMENTS: [&str; 3] = ["wf", "--seed", "6"];
const NAMES: [&str; 3] = ["Ann", "Bo", "Player 3"];

/// After each step comes Tab, which skips whatever moves and means nothing at any prompt. So the
/// steps can be typed at any speed.
pub enum Step {
    Text(String),
    Alt(char),
}

pub struct Evening {
    pub steps: Vec<Step>,
    /// By our own sums.
    banks: [u32; 3],
}

pub static EVENING: LazyLock<Evening> = LazyLock::new(Evening::work_out);

impl Evening {
    pub fn script(&self) -> String {
        let keys = |step: &Step| match step {
            Step::Text(text) => format!("{text}<At 0><Tab>"),
            Step::Alt(key) => format!("<Alt-{key}><At 0><Tab>"),
        };
        self.steps.iter().map(keys).collect()
    }

    pub fn verdict(&self) -> String {
        let (bank, name) = self.banks.into_iter().zip(NAMES).max().unwrap();
        format!("{name} wins with {bank}!")
    }

    /// The one game in the sandbox's totals must be this one.
    #[track_caller]
    pub fn assert_recorded(&self, sandbox: &Sandbox) {
        let totals = sandbox.text("home/wf/WFTOTAL.TXT");
        let lines: Vec<_> = totals.lines().collect();
        assert!(lines.len() == 7 && lines[2].ends_with("finished"), "{totals}");
        for ((line, name), bank) in lines[4..].iter().zip(NAMES).zip(self.banks) {
            assert!(line.starts_with(&format!("  {name:12} {bank:8} ")), "{totals}");
        }
    }

    fn screen_after(&mut self, text: &str) -> String {
        self.steps.push(Step::Text(text.into()));
        self.screen()
    }

    fn screen(&self) -> String {
        Sandbox::new().screen(&[&ARGUMENTS[..], &["--graphics", "text"]].concat(), &self.script())
    }

    fn work_out() -> Self {
        let text = |text: &str| Step::Text(text.into());
        let mut steps =
            vec![text("20\n\n"), Step::Alt('1'), text("Ann\n"), Step::Alt('2'), text("Bo\n")];
        steps.extend("=+-srng".chars().map(Step::Alt));
        steps.push(text("\n"));
        let mut evening = Self { steps, banks: [0; 3] };
        (0..5).for_each(|round| evening.play_round(round % 3));
        assert!(evening.screen().contains(&evening.verdict()));
        evening
    }

    /// Giving up, in a run of its own, shows what the puzzle is.
    fn peek(&mut self) -> String {
        self.steps.extend([Step::Alt('g'), Step::Text("y".into())]);
        let screen = self.screen();
        self.steps.truncate(self.steps.len() - 2);
        let board = screen.lines().skip(1).take(9).flat_map(|row| row.chars().take(60));
        board.filter(char::is_ascii_alphanumeric).collect()
    }

    fn play_round(&mut self, mut turn: usize) {
        let solution = self.peek();
        let count = |letter| solution.matches(letter).count() as u32;
        let (mut points, mut consonants) = ([0; 3], "TNRSL".chars().peekable());
        while let Some(&letter) = consonants.peek() {
            let screen = self.screen_after("s");
            let asked = screen.split_once(&format!("{}, call a consonant for ", NAMES[turn]));
            let stays = if let Some((_, rest)) = asked {
                points[turn] +=
                    count(letter) * rest.split_once(':').unwrap().0.parse::<u32>().unwrap();
                self.steps.extend(
                    consonants.next().map(|letter| Step::Text(letter.to_lowercase().collect())),
                );
                count(letter) > 0
            } else if screen.contains("BANKRUPT!") {
                points[turn] = 0;
                false
            } else {
                assert!(screen.contains("LOSE TURN!"), "{screen}");
                false
            };
            turn = (turn + usize::from(!stays)) % 3;
        }
        // A wrong answer and two passes go once round the table.
        self.steps.push(Step::Text("ano idea\npp".into()));
        if points[turn] >= 500 && count('E') > 0 {
            points[turn] -= 500;
            self.steps.push(Step::Text("be".into()));
        }
        self.banks[turn] += points[turn];
        let screen = self.screen_after(&format!("a{}\n", solution.to_lowercase()));
        assert!(
            screen.contains(&format!("{} solves it and banks {}!", NAMES[turn], points[turn])),
            "{screen}"
        );
        self.steps.push(Step::Text("\n".into()));
    }
}
