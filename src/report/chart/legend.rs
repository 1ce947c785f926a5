//! Keys and colour bars.

pub(crate) use super::axis::Scale;
use super::axis::x_axis;
use super::canvas::{Anchor, Area, Canvas, Font};
use super::palette::{self, Colour};

/// Adds a row of samples with their names, on as many lines as it needs. `sample` draws the
/// one with this index.
pub(crate) fn key<S: AsRef<str>>(
    canvas: &mut Canvas,
    names: &[S],
    mut sample: impl FnMut(&mut Canvas, usize, Area),
) {
    const SAMPLE: f64 = 26.0;
    let mut rest: Option<Area> = None;
    for (index, name) in names.iter().enumerate() {
        let name = Font::LABEL.fit(name.as_ref(), canvas.width - 70.0);
        let needed = SAMPLE + 6.0 + Font::LABEL.width(&name);
        let room = rest.filter(|rest| rest.width >= needed).unwrap_or_else(|| canvas.advance(22.0));
        sample(canvas, index, Area { top: room.top + 4.0, width: SAMPLE, height: 14.0, ..room });
        canvas.text(&name, (room.left + SAMPLE + 6.0, room.centre().1), Anchor::Start, Font::LABEL);
        let used = needed + 18.0;
        rest = Some(Area { left: room.left + used, width: room.width - used, ..room });
    }
}

/// Adds the bar that says which colour is which value.
pub(crate) fn colour_bar(canvas: &mut Canvas, scale: Scale, name: &str) {
    const SHADES: usize = 128;
    canvas.advance(12.0);
    let strip = canvas.advance(12.0);
    let width = (strip.width - 24.0).min(480.0);
    let bar = Area { left: strip.centre().0 - width / 2.0, width, ..strip };
    let shades = (0..SHADES).map(|shade| palette::heat(shade as f64 / (SHADES - 1) as f64));
    canvas.mosaic(bar, SHADES, shades.collect());
    let ticks = scale.ticks_along(width).into_iter();
    let ticks: Vec<_> = ticks.map(|(value, label)| (scale.x(value, bar), label)).collect();
    x_axis(canvas, bar, &ticks, &scale.named(name));
}

/// A scale for colours. It begins at 0, unless most values would then look alike: then it is
/// logarithmic, over at most nine powers of ten below the median.
pub(crate) fn colour_scale(values: impl IntoIterator<Item = f64>, unit: super::Unit) -> Scale {
    let mut values: Vec<f64> = values.into_iter().filter(|v| v.is_finite() && *v != 0.0).collect();
    values.sort_by(f64::total_cmp);
    match values[..] {
        [least, .., most] if least > 0.0 && most > 30.0 * values[values.len() / 2] => {
            Scale::spanning([least.max(1e-9 * values[values.len() / 2]), most], true, unit)
        }
        _ => Scale::spanning(values.into_iter().chain([0.0]), false, unit),
    }
}

/// The colour of a value. NaN stands for no value.
pub(crate) fn colour_of(value: f64, scale: Scale) -> Colour {
    match value {
        f64::INFINITY => palette::ENDLESS,
        _ if value.is_nan() => palette::BLANK,
        _ => palette::heat(scale.share(value)),
    }
}

/// Every how many slots a label can stand that needs this room: 1, 2, 5, 10, 20 and so on.
pub(crate) fn label_step(room: f64, slot: f64) -> usize {
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|factor| factor * 10usize.pow(power)));
    steps.into_iter().find(|&step| step as f64 * slot >= room).unwrap_or(usize::MAX)
}
