/// `value % size` by long division, for a finite value and a positive size.
/// `libm::fmodf` links in a panic.
pub(crate) fn remainder(value: f32, size: f32) -> f32 {
    let (mut rest, mut chunk) = (value.abs(), size);
    while chunk + chunk <= rest {
        chunk += chunk;
    }
    while rest >= size {
        if rest >= chunk {
            rest -= chunk;
        }
        chunk *= 0.5;
    }
    rest.copysign(value)
}
