//! Guesses which transform has put a scene out of view, by trying the usual slips on each.

use cgmath::{InnerSpace, Matrix4, SquareMatrix, Vector3};

use super::remedy::{Remedy, set_argument};
use super::view::View;
use super::words::about;
use crate::fixed::{LookAt, Transform};
use crate::program::CallRef;

/// Other numbers for one transform.
pub(super) struct Guess<'a> {
    pub call: CallRef<'a>,
    /// The arguments that change, with their new values.
    values: Vec<(usize, f32)>,
}

impl<'a> View<'a> {
    /// Slips that `call`, which multiplies `before`, might hold, each with what it would be without.
    fn guesses(&self, call: CallRef<'a>, before: Matrix4<f32>) -> Vec<(Vec<(usize, f32)>, Transform)> {
        let with = |mut vector: Vector3<f32>, values: &[(usize, f32)]| {
            values.iter().for_each(|&(axis, value)| vector[axis] = value);
            vector
        };
        match call.transform() {
            Some(&Transform::Translate(by)) => {
                let mut slips = vec![vec![(2, -by.z)], vec![(0, 0.0)], vec![(1, 0.0)], vec![(2, 0.0)]];
                let distance = self.good_distance().filter(|_| by.z != 0.0 || by.magnitude() == 0.0);
                slips.extend(distance.map(|distance| vec![(2, by.z - distance - self.bounds.center().z)]));
                slips.extend([vec![(0, 0.0), (1, 0.0)], vec![(0, 0.0), (1, 0.0), (2, 0.0)]]);
                slips
                    .into_iter()
                    .map(|values| (values.clone(), Transform::Translate(with(by, &values))))
                    .collect()
            }
            Some(Transform::Scale(_)) => {
                vec![(vec![(0, 1.0), (1, 1.0), (2, 1.0)], Transform::Scale(Vector3::new(1.0, 1.0, 1.0)))]
            }
            Some(&Transform::Rotate(_, axis)) => {
                vec![(vec![(0, 0.0)], Transform::Rotate(cgmath::Deg(0.0), axis))]
            }
            Some(Transform::LookAt(camera)) => {
                let Some(world_from_eye) = (before * camera.eye_from_world()).invert() else {
                    return Vec::new();
                };
                let center =
                    cgmath::Point3::from_homogeneous(world_from_eye * self.bounds.center().extend(1.0));
                let aimed = LookAt { center, ..**camera };
                let away = self.good_distance().map(|distance| LookAt {
                    eye: center + (camera.eye - camera.center).normalize_to(distance),
                    ..aimed
                });
                let values = |camera: &LookAt| {
                    [&camera.eye[..], &camera.center[..]].concat().into_iter().enumerate().collect()
                };
                [aimed]
                    .into_iter()
                    .chain(away)
                    .map(|camera| (values(&camera), Transform::LookAt(camera.into())))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// The one transform that, with other numbers, brings at least `least` of it into view.
    pub fn best_guess(&self, least: f32) -> Option<Guess<'a>> {
        self.best_guess_among(self.common_transforms(), least)
    }

    /// The same, for some of its transforms.
    pub fn best_guess_among(
        &self,
        transforms: Vec<(CallRef<'a>, Matrix4<f32>)>,
        least: f32,
    ) -> Option<Guess<'a>> {
        let mut best = (least - 0.1, None);
        for (call, before) in transforms {
            let Some(undo) = call.transform().and_then(|own| (before * own.matrix().ok()?).invert()) else {
                continue;
            };
            for (values, transform) in self.guesses(call, before) {
                let share =
                    transform.matrix().map_or(0.0, |matrix| self.share_within(!0, before * matrix * undo));
                // A plainer or earlier guess wins unless this is clearly better.
                if share >= least && (best.1.is_none() || share > best.0 + 0.1) {
                    best = (share, Some(Guess { call, values }));
                }
            }
        }
        best.1
    }
}

impl Guess<'_> {
    pub fn remedy(&self) -> Remedy {
        let is_new = |&&(index, value): &&(usize, f32)| {
            self.call.numbers().get(index).is_some_and(|&old| old as f32 != value)
        };
        let edit = |&(index, value): &(usize, f32)| set_argument(self.call, index, &about(value).to_string());
        Remedy::new("Bring the scene into view", self.values.iter().filter(is_new).flat_map(edit).collect())
    }
}
