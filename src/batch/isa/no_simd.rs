use super::Job;

/// The SIMD sets of a build that has none.
#[derive(Clone, Copy, Debug)]
pub(super) enum Wide {}

impl Wide {
    #[inline]
    pub(super) fn best() -> Option<Self> {
        Self::baseline()
    }

    #[inline]
    pub(super) fn baseline() -> Option<Self> {
        None
    }

    pub(super) fn name(self) -> &'static str {
        match self {}
    }

    pub(super) fn run(self, _: impl Job) {
        match self {}
    }
}
