//! Choosing 255 colours for a whole animation, and dithering with them.

use std::array::from_fn;

use super::reel::Pixel;

type Rgb = [f32; 3];

const ALL_COLORS: usize = 1 << 24;
/// Bayer's thresholds.
const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// A colour this near to an entry, in squared levels, is not dithered: it would not show, and would compress badly.
const NEAR_ENOUGH: f32 = 1.5;
/// How much a grainy mixture counts against one whose average is off.
const GRAIN_COST: f32 = 0.15;

/// `None` for a pixel that is mostly clear.
fn key([red, green, blue, alpha]: Pixel) -> Option<usize> {
    (alpha >= 128).then(|| u32::from_be_bytes([0, red, green, blue]) as usize)
}

fn color(key: usize) -> Rgb {
    [16, 8, 0].map(|shift| f32::from((key >> shift) as u8))
}

fn minus(a: Rgb, b: Rgb) -> Rgb {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Rgb, b: Rgb) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// How often each colour occurs.
pub struct Histogram {
    counts: Vec<u32>,
    pub has_clear_pixels: bool,
}

impl Histogram {
    pub fn new() -> Self {
        Self { counts: vec![0; ALL_COLORS], has_clear_pixels: false }
    }

    pub fn count(&mut self, pixels: &[Pixel]) {
        for &pixel in pixels {
            match key(pixel) {
                Some(key) => self.counts[key] = self.counts[key].saturating_add(1),
                None => self.has_clear_pixels = true,
            }
        }
    }
}

/// Weighted colours that one entry stands for.
struct Cluster {
    members: Vec<(Rgb, f32)>,
    mean: [f64; 3],
    /// The channel in which they differ most, and their squared error in it.
    widest: (usize, f64),
}

impl Cluster {
    fn new(members: Vec<(Rgb, f32)>) -> Self {
        let sum = |term: &dyn Fn(Rgb) -> f64| members.iter().map(|&(rgb, weight)| term(rgb) * f64::from(weight)).sum();
        let total: f64 = sum(&|_| 1.0);
        let mean: [f64; 3] = from_fn(|channel| sum(&|rgb| rgb[channel].into()) / total);
        let errors = (0..3).map(|channel| (channel, sum(&|rgb| (f64::from(rgb[channel]) - mean[channel]).powi(2))));
        let widest = errors.fold((0, 0.0), |most, next| if next.1 > most.1 { next } else { most });
        Self { members, mean, widest }
    }
}

pub struct Palette {
    /// Entry 0 is [`Self::CLEAR`], and these follow it.
    entries: Vec<Rgb>,
    /// For each colour met so far, two entries and the sixteenths of the second; zeros until then.
    mixtures: Vec<[u8; 3]>,
}

impl Palette {
    /// The index that lets the frame before show through.
    pub const CLEAR: u8 = 0;

    /// Keeps splitting the cluster with the greatest error at its mean.
    pub fn new(histogram: &Histogram) -> Self {
        // A power below 1 keeps a wide background from taking the entries that a small highlight needs.
        let used = histogram.counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        let mut clusters =
            vec![Cluster::new(used.map(|(key, &count)| (color(key), (count as f32).powf(0.7))).collect())];
        while clusters.len() < 255 {
            let divisible = (0..clusters.len()).filter(|&index| clusters[index].members.len() > 1);
            let Some(worst) = divisible.max_by(|&a, &b| clusters[a].widest.1.total_cmp(&clusters[b].widest.1)) else {
                break;
            };
            let Cluster { members, mean, widest: (channel, _) } = clusters.swap_remove(worst);
            let (low, high) = members.into_iter().partition(|(rgb, _)| f64::from(rgb[channel]) < mean[channel]);
            clusters.extend([low, high].map(Cluster::new));
        }
        let entries = clusters.iter().map(|cluster| cluster.mean.map(|level| level.round() as f32)).collect();
        Self { entries, mixtures: vec![[0; 3]; ALL_COLORS] }
    }

    /// The colour table.
    pub fn rgb(&self) -> Vec<u8> {
        [0.0; 3].iter().chain(self.entries.as_flattened()).map(|&level| level as u8).collect()
    }

    /// An index for each pixel, which depends only on its colour and its place.
    pub fn dither(&mut self, pixels: &[Pixel], width: usize) -> Vec<u8> {
        let mut indices = Vec::with_capacity(pixels.len());
        for (row, thresholds) in pixels.chunks(width).zip(DITHER.iter().cycle()) {
            indices.extend(row.iter().enumerate().map(|(x, &pixel)| {
                let Some(key) = key(pixel) else { return Self::CLEAR };
                if self.mixtures[key][0] == Self::CLEAR {
                    self.mixtures[key] = self.mixture(color(key));
                }
                let [nearest, other, sixteenths] = self.mixtures[key];
                if thresholds[x % 4] < sixteenths { other } else { nearest }
            }));
        }
        indices
    }

    /// The nearest entry, and the one that best makes up for its error.
    fn mixture(&self, wanted: Rgb) -> [u8; 3] {
        let entries = || (1..=u8::MAX).zip(self.entries.iter().copied());
        let errors = entries().map(|(index, entry)| (index, entry, dot(minus(wanted, entry), minus(wanted, entry))));
        let (nearest, base, error) = errors.min_by(|a, b| a.2.total_cmp(&b.2)).expect("there is always an entry");
        let mut best = (0.0, [nearest, nearest, 0]);
        for (index, entry) in entries().filter(|_| error > NEAR_ENOUGH) {
            let step = minus(entry, base);
            let (along, length) = (dot(minus(wanted, base), step), dot(step, step).max(1.0));
            let share = (along / length).max(0.0);
            let gain = share * along - GRAIN_COST * share * (1.0 - share) * length;
            if gain > best.0 {
                best = (gain, [nearest, index, (share * 16.0).round() as u8]);
            }
        }
        best.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The colours that a picture comes out in, when the palette was chosen for `known`.
    fn shown(known: &[Pixel], pixels: &[Pixel], width: usize) -> Vec<[u8; 3]> {
        let mut histogram = Histogram::new();
        histogram.count(known);
        let mut palette = Palette::new(&histogram);
        let table = palette.rgb();
        palette.dither(pixels, width).iter().map(|&index| table.as_chunks().0[usize::from(index)]).collect()
    }

    #[test]
    fn up_to_255_colours_are_kept_exactly() {
        let pixels: Vec<Pixel> = (0..255).map(|step: u8| [step, step.wrapping_mul(7), 9, 255]).collect();
        assert!(shown(&pixels, &pixels, 15).iter().zip(&pixels).all(|(shown, pixel)| shown[..] == pixel[..3]));
    }

    #[test]
    fn a_colour_between_two_entries_is_right_on_average() {
        let patch = shown(&[[100, 100, 100, 255], [116, 116, 116, 255]], &[[106, 106, 106, 255]; 16], 4);
        assert_eq!(patch.iter().map(|rgb| u32::from(rgb[0])).sum::<u32>(), 16 * 106);
    }
}
