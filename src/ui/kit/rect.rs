//! Rectangles on the screen, which are laid out by cutting pieces off them.

/// A position or size in pixels, with y downwards.
pub type Point = [f32; 2];

/// A rectangle in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub fn at([left, top]: Point, [width, height]: Point) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn min(self) -> Point {
        [self.left, self.top]
    }

    pub fn max(self) -> Point {
        [self.right, self.bottom]
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn size(self) -> Point {
        [self.width(), self.height()]
    }

    pub fn center(self) -> Point {
        [self.left.midpoint(self.right), self.top.midpoint(self.bottom)]
    }

    pub fn contains(self, [x, y]: Point) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// Smaller by `x` on the left and right, and by `y` above and below.
    pub fn inset(self, x: f32, y: f32) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right - x, bottom: self.bottom - y }
    }

    /// A rectangle of `size` in the middle of this one, on whole pixels.
    pub fn centered(self, size: Point) -> Self {
        let [x, y] = self.center();
        Self::at([(x - size[0] / 2.0).round(), (y - size[1] / 2.0).round()], size)
    }

    /// The largest rectangle with the shape of `size` that fits in the middle of this one.
    pub fn fit(self, size: Point) -> Self {
        let scale = (self.width() / size[0]).min(self.height() / size[1]);
        self.centered(size.map(|side| (side * scale).round().max(1.0)))
    }

    pub fn cut_left(&mut self, width: f32) -> Self {
        let piece = Self { right: (self.left + width.round()).min(self.right), ..*self };
        self.left = piece.right;
        piece
    }

    pub fn cut_right(&mut self, width: f32) -> Self {
        let piece = Self { left: (self.right - width.round()).max(self.left), ..*self };
        self.right = piece.left;
        piece
    }

    pub fn cut_top(&mut self, height: f32) -> Self {
        let piece = Self { bottom: (self.top + height.round()).min(self.bottom), ..*self };
        self.top = piece.bottom;
        piece
    }

    pub fn cut_bottom(&mut self, height: f32) -> Self {
        let piece = Self { top: (self.bottom - height.round()).max(self.top), ..*self };
        self.bottom = piece.top;
        piece
    }
}
