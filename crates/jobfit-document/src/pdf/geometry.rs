//! Points, boxes, transforms and outlines. On a page, y grows downwards.

pub(super) type Vector2 = (f32, f32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Matrix(pub [f32; 6]);

impl Matrix {
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    pub fn shift(x: f32, y: f32) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// This transform followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let [a, b, c, d, e, f] = self.0;
        let [(a, b), (c, d), (e, f)] = [next.turn((a, b)), next.turn((c, d)), next.apply((e, f))];
        Self([a, b, c, d, e, f])
    }

    pub fn apply(self, point: Vector2) -> Vector2 {
        let (x, y) = self.turn(point);
        (x + self.0[4], y + self.0[5])
    }

    /// Transforms a direction, which has no position.
    pub fn turn(self, (x, y): Vector2) -> Vector2 {
        (x * self.0[0] + y * self.0[2], x * self.0[1] + y * self.0[3])
    }

    pub fn corners(self, area: Rect) -> Vec<Vector2> {
        area.corners().map(|corner| self.apply(corner)).to_vec()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub fn around<'a>(points: impl IntoIterator<Item = &'a Vector2>) -> Self {
        let mut all = Self::new(f32::MAX, f32::MAX, f32::MIN, f32::MIN);
        for &(x, y) in points {
            (all.left, all.right) = (all.left.min(x), all.right.max(x));
            (all.top, all.bottom) = (all.top.min(y), all.bottom.max(y));
        }
        all
    }

    pub fn corners(self) -> [Vector2; 4] {
        let (left, top, right, bottom) = (self.left, self.top, self.right, self.bottom);
        [(left, top), (right, top), (right, bottom), (left, bottom)]
    }

    pub fn width(self) -> f32 {
        (self.right - self.left).max(0.0)
    }

    pub fn height(self) -> f32 {
        (self.bottom - self.top).max(0.0)
    }

    pub fn centre(self) -> Vector2 {
        (
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        )
    }

    pub fn contains(self, (x, y): Vector2) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn within(self, other: Self) -> Self {
        Self::new(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right.min(other.right),
            self.bottom.min(other.bottom),
        )
    }

    pub fn grown(self, by: f32) -> Self {
        Self::new(
            self.left - by,
            self.top - by,
            self.right + by,
            self.bottom + by,
        )
    }
}

/// A path as closed polygons.
#[derive(Clone, Default)]
pub(super) struct Contours(pub Vec<Vec<Vector2>>);

impl Contours {
    /// The outline of `area` after `matrix`.
    pub fn of(area: Rect, matrix: Matrix) -> Self {
        Self(vec![matrix.corners(area)])
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.0.iter().flatten())
    }

    /// Continues the last polygon. A curve is close enough to the polygon of its control points.
    pub fn extend(&mut self, points: impl Iterator<Item = Vector2>) {
        if let Some(polygon) = self.0.last_mut() {
            polygon.extend(points);
        }
    }

    pub fn is_rectangle(&self) -> bool {
        let [(left, top), _, (right, bottom), _] = self.bounds().corners();
        let at_either =
            |value: f32, low: f32, high: f32| (value - low).abs().min((value - high).abs()) < 0.5;
        let is_corner = |&(x, y): &Vector2| at_either(x, left, right) && at_either(y, top, bottom);
        matches!(&self.0[..], [polygon] if polygon.len() >= 4 && polygon.iter().all(is_corner))
    }

    pub fn contains(&self, (x, y): Vector2, even_odd: bool) -> bool {
        let polygons = self.0.iter();
        let edges = polygons.flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
        let crossings = edges.filter(|(a, b)| {
            (a.1 <= y) != (b.1 <= y) && x < a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0)
        });
        let winding: i32 = crossings.map(|(a, b)| if a.1 < b.1 { 1 } else { -1 }).sum();
        if even_odd {
            winding % 2 != 0
        } else {
            winding != 0
        }
    }
}
