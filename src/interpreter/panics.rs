//! Keeps one panic from ending the whole run.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs `work`, and turns a panic in it into a message.
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        format!("panicked: {}", text.unwrap_or("no message"))
    })
}

#[cfg(test)]
mod tests {
    use crate::check::File;
    use crate::games::{BuiltIn, EngineError, Engines, Limits, game2048, snake};
    use crate::interpreter::{Status, run};
    use crate::syntax::Source;

    struct AfraidOfSnakes;

    impl Engines for AfraidOfSnakes {
        fn game2048(
            &self,
            setup: &game2048::Setup,
        ) -> Result<Box<dyn game2048::Engine + '_>, EngineError> {
            BuiltIn.game2048(setup)
        }

        fn snake(&self, _: &snake::Setup) -> Result<Box<dyn snake::Engine + '_>, EngineError> {
            panic!("a snake")
        }
    }

    #[test]
    fn a_panic_is_an_error_of_its_scenario_alone() {
        let text = "never over
            scenario \"panics\" { game snake \n size 2 }
            scenario \"no excuse\" { game snake \n size 2 \n xfail \"known\" }
            scenario \"passes\" { game 2048 \n board { 2 2 } }";
        let file = File::check("a.scn".to_owned(), None, Source::new(text));
        let status = |scenario| run(scenario, &AfraidOfSnakes, Limits::default(), 1).status();
        let statuses: Vec<_> = file.scenarios.iter().map(status).collect();
        assert_eq!(statuses, [Status::Error, Status::Error, Status::Passed]);
    }
}
