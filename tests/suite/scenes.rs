//! Seeded random scenes, as C statements, for comparing with the real driver and with the explanation.

use std::fmt::Write;

use fastrand::Rng;
use glstep::cgmath::Vector3;

pub struct Scene {
    rng: Rng,
    pub code: String,
}

macro_rules! say {
    ($scene:ident, $($format:tt)+) => {{
        let line = format!($($format)+);
        writeln!($scene.code, "{line}").unwrap();
    }};
}

const FACTORS: &[&str] = &[
    "ZERO",
    "ONE",
    "SRC_ALPHA",
    "ONE_MINUS_SRC_ALPHA",
    "DST_ALPHA",
    "ONE_MINUS_DST_ALPHA",
    "SRC_COLOR",
    "ONE_MINUS_SRC_COLOR",
    "DST_COLOR",
    "ONE_MINUS_DST_COLOR",
];
const POLYGONS: &[&str] = &["TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN", "QUADS", "QUAD_STRIP", "POLYGON"];

impl Scene {
    /// A camera over a coloured background.
    pub fn new(seed: u64) -> Self {
        let mut scene = Self { rng: Rng::with_seed(seed), code: String::new() };
        say!(
            scene,
            "glClearColor({}); glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);",
            scene.numbers(4, 0.1, 0.6)
        );
        say!(scene, "glEnable(GL_DEPTH_TEST); glMatrixMode(GL_PROJECTION); glLoadIdentity();");
        match scene.rng.u8(..3) {
            0 => say!(scene, "gluPerspective({}, 4.0 / 3, 1, 30);", scene.numbers(1, 40.0, 70.0)),
            1 => say!(scene, "glFrustum(-0.7, {}, -0.5, 0.45, 1, 30);", scene.numbers(1, 0.5, 0.8)),
            _ => say!(scene, "glOrtho(-4, {}, -3, 3, 1, 30);", scene.numbers(1, 3.5, 4.5)),
        }
        say!(scene, "glMatrixMode(GL_MODELVIEW); glLoadIdentity();");
        say!(scene, "gluLookAt({}, 7, 0, 0, 0, 0, 1, 0);", scene.numbers(2, -3.0, 3.0));
        scene
    }

    fn numbers(&mut self, count: usize, low: f32, high: f32) -> String {
        (0..count)
            .map(|_| format!("{:.3}", low + self.rng.f32() * (high - low)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn one_of(&mut self, names: &[&str]) -> String {
        format!("GL_{}", names[self.rng.usize(..names.len())])
    }

    fn sometimes(&mut self) -> bool {
        self.rng.u8(..3) == 0
    }

    fn switch(&mut self, name: &str) {
        say!(self, "gl{}able(GL_{name});", if self.sometimes() { "En" } else { "Dis" });
    }

    fn array(&mut self, call: &str, numbers: String) {
        say!(self, "{{ GLfloat v[] = {{{numbers}}}; {call}, v); }}");
    }

    fn color(&mut self, call: &str, brightest: f32) {
        let numbers = format!("{}, {}", self.numbers(3, 0.0, brightest), self.numbers(1, 0.3, 1.0));
        self.array(call, numbers);
    }

    fn transforms(&mut self) {
        for _ in 0..self.rng.usize(1..5) {
            match self.rng.u8(..3) {
                0 => say!(self, "glTranslatef({});", self.numbers(3, -1.5, 1.5)),
                1 => say!(
                    self,
                    "glRotatef({}, {});",
                    self.numbers(1, -180.0, 180.0),
                    self.numbers(3, -2.0, 2.0)
                ),
                _ => say!(self, "glScalef({});", self.numbers(3, 0.6, 1.4)),
            }
        }
    }

    /// Some of the eight lights, of every kind, each under transforms of its own.
    pub fn lights(&mut self) -> &mut Self {
        say!(self, "glEnable(GL_LIGHTING);");
        self.color("glLightModelfv(GL_LIGHT_MODEL_AMBIENT", 0.3);
        say!(self, "glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, {});", self.rng.u8(..2));
        say!(self, "glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, {});", self.rng.u8(..2));
        for _ in 0..self.rng.usize(1..9) {
            let light = format!("GL_LIGHT{}", self.rng.u8(..8));
            say!(self, "glEnable({light}); glPushMatrix();");
            self.transforms();
            let position =
                format!("{}, {}", self.numbers(3, -4.0, 4.0), ["0", "1", "1", "2"][self.rng.usize(..4)]);
            self.array(&format!("glLightfv({light}, GL_POSITION"), position);
            for (name, brightest) in [("AMBIENT", 0.15), ("DIFFUSE", 0.8), ("SPECULAR", 0.8)] {
                self.color(&format!("glLightfv({light}, GL_{name}"), brightest);
            }
            for (name, low, high) in [("CONSTANT", 0.4, 1.2), ("LINEAR", 0.0, 0.2), ("QUADRATIC", 0.0, 0.05)]
            {
                say!(self, "glLightf({light}, GL_{name}_ATTENUATION, {});", self.numbers(1, low, high));
            }
            if self.sometimes() {
                let direction = self.numbers(3, -1.0, 1.0);
                self.array(&format!("glLightfv({light}, GL_SPOT_DIRECTION"), direction);
                say!(self, "glLightf({light}, GL_SPOT_CUTOFF, {});", self.numbers(1, 30.0, 90.0));
                say!(self, "glLightf({light}, GL_SPOT_EXPONENT, {});", self.numbers(1, 0.0, 6.0));
            }
            say!(self, "glPopMatrix();");
        }
        self
    }

    /// A small texture with random filters and wrapping.
    pub fn texture(&mut self) -> &mut Self {
        let texels: Vec<String> = (0..4 * 4 * 4).map(|_| self.rng.u8(60..200).to_string()).collect();
        let (format, filter) =
            (self.one_of(&["RGB", "RGBA", "LUMINANCE_ALPHA"]), self.one_of(&["NEAREST", "LINEAR"]));
        say!(self, "static GLubyte texels[] = {{{}}};", texels.join(", "));
        say!(self, "glTexImage2D(GL_TEXTURE_2D, 0, {format}, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);");
        for name in ["MIN_FILTER", "MAG_FILTER"] {
            say!(self, "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_{name}, {filter});");
        }
        for axis in ["S", "T"] {
            let wrap = self.one_of(&["REPEAT", "CLAMP", "CLAMP_TO_EDGE", "MIRRORED_REPEAT"]);
            say!(self, "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_{axis}, {wrap});");
        }
        say!(
            self,
            "glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, {});",
            self.one_of(&["MODULATE", "REPLACE", "BLEND", "ADD"])
        );
        say!(
            self,
            "glEnable(GL_TEXTURE_2D); glMatrixMode(GL_TEXTURE); glRotatef(20, 0, 0, 1); glMatrixMode(GL_MODELVIEW);"
        );
        self
    }

    pub fn fog(&mut self) -> &mut Self {
        self.color("glFogfv(GL_FOG_COLOR", 1.0);
        say!(self, "glEnable(GL_FOG); glFogi(GL_FOG_MODE, {});", self.one_of(&["EXP", "EXP2", "LINEAR"]));
        say!(self, "glFogf(GL_FOG_DENSITY, 0.1); glFogf(GL_FOG_START, 4); glFogf(GL_FOG_END, 14);");
        self
    }

    /// New materials, shading, culling and blending.
    fn surface(&mut self) {
        // Mesa misses a change of tracking when no colour follows it.
        say!(self, "glDisable(GL_COLOR_MATERIAL);");
        for (name, brightest) in [("AMBIENT", 0.6), ("DIFFUSE", 1.0), ("SPECULAR", 1.0), ("EMISSION", 0.2)] {
            let face = self.one_of(&["FRONT", "BACK", "FRONT_AND_BACK"]);
            self.color(&format!("glMaterialfv({face}, GL_{name}"), brightest);
        }
        say!(self, "glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, {});", self.numbers(1, 0.0, 60.0));
        let tracked = self.one_of(&["AMBIENT_AND_DIFFUSE", "AMBIENT", "DIFFUSE", "SPECULAR", "EMISSION"]);
        say!(self, "glColorMaterial({}, {tracked});", self.one_of(&["FRONT", "FRONT_AND_BACK"]));
        ["COLOR_MATERIAL", "NORMALIZE", "CULL_FACE", "BLEND"].into_iter().for_each(|name| self.switch(name));
        say!(self, "glColor4f({});", self.numbers(4, 0.2, 1.0));
        say!(self, "glShadeModel({});", self.one_of(&["SMOOTH", "SMOOTH", "FLAT"]));
        say!(self, "glBlendFunc({}, {});", self.one_of(FACTORS), self.one_of(FACTORS));
        say!(self, "glDepthMask({});", u8::from(!self.sometimes()));
    }

    fn object(&mut self, draw: impl FnOnce(&mut Self)) {
        say!(self, "glPushMatrix();");
        self.transforms();
        self.surface();
        draw(self);
        say!(self, "glPopMatrix();");
    }

    fn vertices(&mut self, primitive: &str, count: usize, reach: f32) {
        let mut points: Vec<Vector3<f32>> =
            (0..count).map(|_| [(); 3].map(|()| reach * (2.0 * self.rng.f32() - 1.0)).into()).collect();
        // The specification leaves a polygon undefined unless it is flat and convex.
        match primitive {
            "GL_QUADS" | "GL_POLYGON" => points[3] = points[0] + (points[2] - points[1]) * 0.7,
            "GL_QUAD_STRIP" => points[3] = points[1] + (points[2] - points[0]) * 0.7,
            _ => {}
        }
        say!(self, "glBegin({primitive});");
        for Vector3 { x, y, z } in points {
            say!(
                self,
                "glColor4f({}); glNormal3f({});",
                self.numbers(4, 0.1, 1.0),
                self.numbers(3, -1.0, 1.0)
            );
            say!(self, "glTexCoord2f({}, {}); glVertex3f({x}, {y}, {z});", 0.4 * x + 0.3 * z, 0.5 * y + 0.5);
        }
        say!(self, "glEnd();");
    }

    pub fn shapes(&mut self, count: usize) -> &mut Self {
        const SHAPES: &[&str] = &[
            "Sphere(1, 16, 12)",
            "Cube(1.5)",
            "Cone(0.9, 1.8, 14, 3)",
            "Torus(0.3, 1, 10, 16)",
            "Icosahedron()",
        ];
        (0..count).for_each(|_| {
            self.object(|scene| say!(scene, "glutSolid{};", SHAPES[scene.rng.usize(..SHAPES.len())]))
        });
        self
    }

    /// Polygons whose vertices lie within `reach` of the origin. From 7 they cross the near plane.
    pub fn polygons(&mut self, count: usize, reach: f32) -> &mut Self {
        for _ in 0..count {
            let primitive = self.one_of(POLYGONS);
            self.object(|scene| scene.vertices(&primitive, 4, reach));
        }
        self
    }

    pub fn lines(&mut self, count: usize, reach: f32) -> &mut Self {
        for _ in 0..count {
            let primitive = self.one_of(&["LINES", "LINE_STRIP", "LINE_LOOP"]);
            say!(self, "glLineWidth({});", self.rng.u8(1..5));
            self.object(|scene| scene.vertices(&primitive, 4, reach));
        }
        self
    }

    pub fn points(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            say!(self, "glPointSize({});", self.numbers(1, 1.0, 9.0));
            self.object(|scene| scene.vertices("GL_POINTS", 12, 2.5));
        }
        self
    }
}
