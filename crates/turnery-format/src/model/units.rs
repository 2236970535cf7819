//! The units of length that files declare.

/// A unit of length.
pub struct Unit {
    /// As 3MF spells it.
    pub name: &'static str,
    /// As people write it.
    pub symbol: &'static str,
    /// Its length.
    pub metres: f64,
}

/// The units that have names.
pub const UNITS: [Unit; 6] = [
    Unit { name: "micron", symbol: "µm", metres: 1e-6 },
    Unit { name: "millimeter", symbol: "mm", metres: 1e-3 },
    Unit { name: "centimeter", symbol: "cm", metres: 1e-2 },
    Unit { name: "inch", symbol: "in", metres: 0.0254 },
    Unit { name: "foot", symbol: "ft", metres: 0.3048 },
    Unit { name: "meter", symbol: "m", metres: 1.0 },
];

impl Unit {
    /// The unit of this length, which a file may have rounded.
    pub fn of(metres: f64) -> Option<&'static Self> {
        UNITS.iter().find(|unit| (metres / unit.metres - 1.0).abs() < 1e-4)
    }
}
