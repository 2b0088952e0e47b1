#[path = "../../../every_call/mod.rs"]
mod calls;

use steermath::Vector;

use crate::support::input_stream::InputStream;

impl calls::CallHarness for InputStream<'_> {
    fn number(&mut self) -> f32 {
        self.number()
    }

    fn any(&mut self, _: u32) {}

    #[track_caller]
    fn finite<const N: usize>(&mut self, result: [f32; N]) {
        assert!(result.iter().all(|x| x.is_finite()), "{result:?} is not finite");
    }
}

/// No call panics, and only the arithmetic helpers propagate non-finite data.
fn every_call_gives_finite_results<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    calls::call_everything::<N>(stream);
}

crate::properties! {
    every_call_gives_finite_results,
}
