//! Trying the codes beyond clear and move, which make drawing faster or richer.

use super::{
    dialogue::{Asked, Dialogue, LONG_REST, number_in},
    families::{Family, is_safe},
    findings::Findings,
    handbook,
    trials::Basics,
};
use crate::{
    hardware::terminal::{Action, Code, Cookies, Values},
    programs::test_card,
};

/// How a feature is seen to work.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trial {
    /// Its line of the test card says `ok`.
    CardLine,
    Highlight,
    HiddenCursor,
}

/// Codes that are of use only together, each with what a handbook calls it.
struct Feature(Trial, &'static [(Action, &'static str)]);

/// The first tells families apart best.
#[rustfmt::skip]
const FEATURES: [Feature; 17] = {
    use {Action::*, Trial::*};
    [
        Feature(CardLine, &[(ClearEol, "erase to the end of the line")]),
        Feature(CardLine, &[(Left, "move the cursor left")]),
        Feature(CardLine, &[(LineFeed, "feed a line")]),
        Feature(CardLine, &[(Home, "move the cursor home")]),
        Feature(CardLine, &[(Up, "move the cursor up")]),
        Feature(CardLine, &[(Right, "move the cursor right")]),
        Feature(CardLine, &[(ClearEos, "erase to the end of the screen or page")]),
        Feature(CardLine, &[(InsertLine, "insert a line")]),
        Feature(CardLine, &[(DeleteLine, "delete a line")]),
        Feature(CardLine, &[(InsertCharacter, "insert a character")]),
        Feature(CardLine, &[(DeleteCharacter, "delete a character")]),
        Feature(Highlight, &[(ReverseOn, "start reverse video"), (ReverseOff, "end it")]),
        Feature(Highlight, &[(ProtectedOn, "start protected text (write protect)"), (ProtectedOff, "end it")]),
        Feature(Highlight, &[(DimOn, "start any other half intensity"), (DimOff, "end it")]),
        Feature(Highlight, &[(BoldOn, "start bold or high intensity"), (BoldOff, "end it")]),
        Feature(Highlight, &[(UnderlineOn, "start underlining"), (UnderlineOff, "end it")]),
        Feature(HiddenCursor, &[(CursorOff, "hide the cursor"), (CursorOn, "show it again")]),
    ]
};

/// What nearly every terminal has.
const USUAL_CODES: [(Action, u8); 2] = [(Action::Left, 0x08), (Action::LineFeed, b'\n')];
/// The lines of the test card for all the features take this much room, with their question.
const ROWS_FOR_ONE_PAGE: usize = 24;
const LINE_GLYPHS: &str = "┌─┐│└┘├┤┴┬┼";

type Codes = Vec<(Action, Code)>;

impl Feature {
    fn first_action(&self) -> Action {
        self.1[0].0
    }

    /// The codes that a family has for it, or else the usual ones.
    fn codes_of(&self, family: Option<&Family>) -> Option<Codes> {
        let code = |action| {
            let usual = USUAL_CODES.iter().find(|usual| usual.0 == action);
            let own = family.and_then(|family| family.code(action)).cloned();
            own.or(usual.map(|usual| Code::from_bytes(&[usual.1])))
        };
        self.1.iter().map(|&(action, _)| Some((action, code(action)?))).collect()
    }
}

pub(super) struct FurtherCodes<'a, 'm> {
    pub dialogue: &'a mut Dialogue<'m>,
    pub findings: &'a mut Findings,
    pub basics: &'a Basics,
}

impl FurtherCodes<'_, '_> {
    /// Tries the codes of the families that the terminal may be of.
    pub fn try_those_of(&mut self, mut families: Vec<&Family>) -> Asked<()> {
        let (telling, others) = (&FEATURES[0], &FEATURES[1..]);
        self.try_feature(telling, &mut families)?;
        self.try_one_page(others, &families)?;
        for feature in others {
            if !self.findings.has(feature.first_action()) {
                self.try_feature(feature, &mut families)?;
            }
        }
        self.try_line_drawing(&families)?;
        if families[0].may_have_ansi_colour {
            self.try_colour()?;
        }
        Ok(())
    }

    /// Asks for each code, and tries it.
    pub fn ask_for_each(&mut self) -> Asked<()> {
        for feature in &FEATURES {
            if let Some(usual) = feature.codes_of(None)
                && self.try_codes(feature.0, &usual)?
            {
                continue;
            }
            while let Some(codes) = self.ask_for(feature)? {
                if let Err(why) = self.with(&codes) {
                    self.dialogue.say(&why)?;
                } else if self.try_codes(feature.0, &codes)? {
                    break;
                } else {
                    self.dialogue
                        .say("Then I leave that out, unless you have another code for it.")?;
                }
            }
        }
        Ok(())
    }

    fn ask_for(&mut self, feature: &Feature) -> Asked<Option<Codes>> {
        let mut codes = Vec::new();
        for &(action, purpose) in feature.1 {
            let question =
                format!("\nWhat is the code to {purpose}? Press Return if there is none.");
            let Some(code) = handbook::ask_for_code(self.dialogue, &question, action)? else {
                return Ok(None);
            };
            codes.push((action, code));
        }
        Ok(Some(codes))
    }

    /// Tries each family's codes in turn. Each answer narrows the families, which makes more safe.
    fn try_feature(&mut self, feature: &Feature, families: &mut Vec<&Family>) -> Asked<()> {
        let mut tried = Vec::new();
        loop {
            let mut offers = families.iter().filter_map(|family| feature.codes_of(Some(family)));
            let next = offers.find(|codes| !tried.contains(codes) && are_safe(codes, families));
            let Some(codes) = next else { return Ok(()) };
            let works = self.try_codes(feature.0, &codes)?;
            narrow(families, |family| {
                (feature.codes_of(Some(family)).as_ref() == Some(&codes)) == works
            });
            if works {
                return Ok(());
            }
            tried.push(codes);
        }
    }

    /// Tries all the likeliest family's lines of the card at once, which usually saves ten questions.
    fn try_one_page(&mut self, features: &[Feature], families: &[&Family]) -> Asked<()> {
        let lines = features.iter().filter(|feature| feature.0 == Trial::CardLine);
        let offers = lines.filter_map(|feature| feature.codes_of(Some(families[0])));
        let codes: Codes = offers.filter(|codes| are_safe(codes, families)).flatten().collect();
        if self.findings.description()?.rows() >= ROWS_FOR_ONE_PAGE {
            self.try_codes(Trial::CardLine, &codes)?;
        }
        Ok(())
    }

    fn with(&self, codes: &Codes) -> Result<Findings, String> {
        let set = |findings: &mut Findings| {
            codes.iter().for_each(|(action, code)| findings.set_code(*action, code))
        };
        self.findings.changed(set)
    }

    /// Adds the codes to the findings if the user sees them work.
    fn try_codes(&mut self, trial: Trial, codes: &Codes) -> Asked<bool> {
        let Ok(mut changed) = self.with(codes) else { return Ok(false) };
        let works = match trial {
            Trial::CardLine => {
                let labels = Vec::from_iter(codes.iter().map(|(action, _)| action.key()));
                self.draw_card_lines(&changed, &labels, codes)?;
                self.dialogue.yes_or_no(match labels.len() {
                    1 => "Does the line above say ok after its name, with nothing else near it?",
                    _ => "Does every line above say ok after its name, and nothing else?",
                })?
            }
            Trial::Highlight => self.highlights(&mut changed, codes)?,
            Trial::HiddenCursor => {
                self.basics.clear_screen(self.dialogue)?;
                self.dialogue.send_code(&codes[0].1)?;
                let is_hidden = self.dialogue.yes_or_no("\nHas the cursor vanished?");
                self.dialogue.send_code(&codes[1].1)?;
                is_hidden? && self.dialogue.yes_or_no("Is the cursor back?")?
            }
        };
        if works {
            *self.findings = changed;
        }
        Ok(works)
    }

    fn draw_card_lines(
        &mut self,
        findings: &Findings,
        labels: &[&str],
        codes: &Codes,
    ) -> Asked<()> {
        self.basics.clear_screen(self.dialogue)?;
        let (writes, rows) = test_card::some_checks(&findings.description()?, labels);
        for bytes in writes {
            if codes.iter().any(|(_, code)| code.bytes(Values::NONE) == bytes) {
                self.dialogue.send_and_rest(&bytes, LONG_REST / 4)?;
            } else {
                self.dialogue.send(bytes)?;
            }
        }
        self.basics.put(self.dialogue, rows + 1, 0, "")
    }

    /// Whether the codes highlight one word. It also finds whether they take a cell each.
    fn highlights(&mut self, changed: &mut Findings, codes: &Codes) -> Asked<bool> {
        let [on, off] = [0, 1].map(|index| codes[index].1.bytes(Values::NONE));
        self.draw_sample(&on, &off, "")?;
        if !self
            .dialogue
            .yes_or_no("Does THIS stand out on the top line, while the rest is plain?")?
        {
            return Ok(false);
        }
        self.draw_sample(&on, &off, " #")?;
        self.basics.put(self.dialogue, 1, "only THIS word ".len(), "01234")?;
        self.basics.put(self.dialogue, 3, 0, "")?;
        let question = "Which digit is right under the #? Type n if none is.";
        let cells = self.dialogue.ask(question, |answer| match answer {
            "n" | "N" => Ok(None),
            _ => number_in(answer, 0, 4).map(Some),
        })?;
        let before = self.findings.description()?;
        let is_protection = codes[0].0 == Action::ProtectedOn;
        let is_first = ![Action::ReverseOn, Action::DimOn, Action::BoldOn]
            .iter()
            .any(|&action| self.findings.has(action));
        // A description has cookies for all its attributes or for none, and never for protection.
        Ok(match cells {
            Some(0) => is_protection || before.cookies == Cookies::None,
            Some(2) if !is_protection && (is_first || before.cookies != Cookies::None) => {
                changed.set("cookies", "\"screen\"", "each attribute code takes a cell");
                true
            }
            _ => false,
        })
    }

    fn draw_sample(&mut self, on: &[u8], off: &[u8], ending: &str) -> Asked<()> {
        self.basics.clear_screen(self.dialogue)?;
        for part in [&b"only "[..], on, b"THIS", off, b" word", ending.as_bytes()] {
            self.dialogue.send(part)?;
        }
        self.basics.put(self.dialogue, 3, 0, "")
    }

    fn try_line_drawing(&mut self, families: &[&Family]) -> Asked<()> {
        let family = families[0];
        let codes = [Action::GraphicsOn, Action::GraphicsOff]
            .map(|action| Some((action, family.code(action)?.clone())));
        let (Some(codes), Some(bytes)) =
            (codes.into_iter().collect::<Option<Codes>>(), &family.line_drawing)
        else {
            return Ok(());
        };
        let (Ok(mut changed), true) = (self.with(&codes), are_safe(&codes, families)) else {
            return Ok(());
        };
        changed.set("graphics_codes", bytes.quoted(), "after graphics_on, these bytes print");
        changed.set("graphics_glyphs", format!("\"{LINE_GLYPHS}\""), "these lines");
        self.draw_card_lines(&changed, &[test_card::GRAPHICS_CHECK], &codes)?;
        if self.dialogue.yes_or_no("Is there a small box of unbroken lines above?")? {
            *self.findings = changed;
        }
        Ok(())
    }

    fn try_colour(&mut self) -> Asked<()> {
        self.draw_sample(b"\x1b[31m", b"\x1b[m", "")?;
        if self.dialogue.yes_or_no("Is THIS red on the top line?")? {
            self.findings.set("model", "\"vt100\"", "the model that can show colours");
            self.findings.set("ansi_colour", true, "");
        }
        Ok(())
    }
}

fn are_safe(codes: &Codes, families: &[&Family]) -> bool {
    codes.iter().all(|(_, code)| is_safe(&code.bytes(Values::NONE), families))
}

/// Keeps the families that fit an answer. If none does, they all stay, with what harms them.
fn narrow(families: &mut Vec<&Family>, fits: impl Fn(&Family) -> bool) {
    if families.iter().any(|family| fits(family)) {
        families.retain(|family| fits(family));
    }
}
