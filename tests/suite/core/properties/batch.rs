use steermath::*;

use crate::support::input_stream::InputStream;
use crate::support::oracle::bits;

#[track_caller]
fn assert_same<const N: usize>(
    mut out: Vec<[f32; N]>,
    batch: impl FnOnce(&mut [[f32; N]]) -> Result<(), Error>,
    scalar: impl Fn(usize) -> [f32; N],
) {
    batch(&mut out).unwrap();
    for (agent, &vector) in out.iter().enumerate() {
        assert_eq!(bits(vector), bits(scalar(agent)), "agent {agent} of {}", out.len());
    }
}

fn equals_scalar<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (count, bounds) = (stream.pick(20), stream.bounds::<N>());
    let (point, same, dt) = (stream.vector(), stream.size(), stream.number());
    let (a, b) = (stream.vectors::<N>(count), stream.vectors::<N>(count));
    let each: Vec<f32> = (0..count).map(|_| stream.number().abs()).collect();
    assert_same(
        b.clone(),
        |out| batch::seek_capped(&a, &b, same, out),
        |i| seek_capped(a[i], b[i], same),
    );
    assert_same(
        b.clone(),
        |out| batch::flee_capped(&a, &b, &each, out),
        |i| flee_capped(a[i], b[i], each[i]),
    );
    assert_same(
        b.clone(),
        |out| batch::seek_velocity(&a, point, same, out),
        |i| seek_velocity(a[i], point, same),
    );
    assert_same(
        b.clone(),
        |out| batch::flee_velocity(&a, point, same, each.as_slice(), out),
        |i| flee_velocity(a[i], point, same, each[i]),
    );
    let step = |i: usize| bounds.step(a[i], b[i], dt);
    assert_same(b.clone(), |out| batch::slide(&bounds, &a, out, dt), |i| step(i).1);
    assert_same(b.clone(), |out| batch::step(&bounds, &mut a.clone(), out, dt), |i| step(i).1);
    assert_same(a.clone(), |out| batch::step(&bounds, out, &mut b.clone(), dt), |i| step(i).0);
}

fn moves_as_scalar<const N: usize>(stream: &mut InputStream)
where
    [f32; N]: Vector<N>,
{
    let (count, dt, size) = (stream.pick(40), stream.number() / 16.0, stream.size());
    let [a, b, c] = [(); 3].map(|()| stream.vectors::<N>(count));
    let (terms, limit) =
        (&[&a[..], &b, &c][..stream.pick(4)], (stream.pick(2) == 0).then_some(size));
    assert_same(
        b.clone(),
        |out| batch::chain(terms, limit, out),
        |i| chain(terms.iter().map(|term| term[i]), limit),
    );
    let motor = stream.motor();
    let motor = [motor, motor.on_ground(Axis::Y)][stream.pick(2)];
    assert_same(
        a.clone(),
        |out| batch::drive(&motor, out, &b, dt),
        |i| motor.drive(a[i], b[i], dt),
    );
    let turn = TurnLimit::new(stream.between(0.0, 4.0)).unwrap();
    assert_same(a.clone(), |out| batch::turn(&turn, out, &b), |i| turn.turn(a[i], b[i]));

    let wrap = Wrap::new([-size; N], [size; N]).ok().filter(|_| stream.pick(2) == 0);
    let advanced = |i: usize| {
        core::array::from_fn(|axis| match a[i][axis] + b[i][axis] * dt {
            end if end.is_finite() => wrap.map_or(end, |wrap| wrap.fold([end; N])[axis]),
            _ => a[i][axis],
        })
    };
    assert_same(a.clone(), |out| batch::advance(wrap, out, &b, dt), advanced);
    assert_same(a.clone(), |out| batch::advance(None, out, &b, dt), |i| advance(a[i], b[i], dt));
}

crate::properties! {
    equals_scalar,
    moves_as_scalar,
}
