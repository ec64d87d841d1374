//! The page of `stress` and of `mutants`.

use std::io::{self, Write};

use maud::html;

use super::failure;
use super::page::{self, block, sentence};
use crate::report::findings::cards::Cards;

pub(crate) fn write(out: &mut dyn Write, report: &Cards<'_>) -> io::Result<()> {
    let body = html! {
        header {
            h1 class=(if report.passed { "passed" } else { "failed" }) { (report.heading()) }
            @for remark in &report.remarks { p { (sentence(remark)) } }
        }
        main {
            @for card in &report.cards {
                details.entry.card data-status=(if card.scenario.is_some() || !report.passed { "failed" } else { "skipped" }) open {
                    summary { span.name { (sentence(&card.title)) } }
                    .inside {
                        @match &card.replay {
                            Some((case, evidence)) => (failure::inside(case, evidence)),
                            None => pre tabindex="0" { (block(&card.text)) },
                        }
                        @if let Some(scenario) = card.scenario { pre tabindex="0" { (block(scenario)) } }
                    }
                }
            }
        }
    };
    let script = concat!(include_str!("player.js"), include_str!("report.js"));
    page::write(out, &format!("{} - scn", report.heading()), "", script, body)
}
