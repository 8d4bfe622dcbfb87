//! The Pixel panel: why the picked pixel has its colour, with the detail folded away.

use std::collections::HashSet;

use super::Sheet;
use crate::fixed::Tuple;
use crate::inspect::{Note, PixelHistory, explain};
use crate::render::Shading;
use crate::ui::kit::{Font, Icon, Rect, faded};
use crate::ui::model::{Pointer, Stamp};

/// Of more fragments than this, only the last are listed.
const MAX_FRAGMENTS: usize = 60;

#[derive(Default)]
pub struct Pixel {
    known: Option<((Stamp, [u32; 2]), Note)>,
    /// The notes that the user has opened or closed, each as its position at every level.
    flipped: HashSet<Vec<usize>>,
}

impl Pixel {
    pub fn show(&mut self, sheet: &Sheet) {
        let (bench, player) = (sheet.bench, sheet.bench.player());
        let Some(pick) = bench.pick() else {
            let is_taken = sheet.app.workspace.pointer == Pointer::Interact && player.takes_input();
            let click = if is_taken { "Alt-click the picture." } else { "Click the picture." };
            let lines =
                [click, "You will see all that was drawn there,", "and the arithmetic of its colour."];
            return sheet.empty_state(sheet.room(), Icon::Crosshair, &lines);
        };
        let key = (bench.stamp(), pick);
        self.known.take_if(|known| known.0 != key);
        let (_, note) = self.known.get_or_insert_with(|| {
            (
                key,
                explain(&PixelHistory::from_top(
                    &sheet.moment.record,
                    player.position(),
                    pick.map(|at| at as i32),
                )),
            )
        });
        answer(sheet, note, pick);
        if sheet.app.workspace.shading == Shading::PerPixel {
            sheet.caution("The picture is lit per pixel now. These numbers are OpenGL's own, per vertex.");
        }
        sheet.heading(
            "What happened here",
            "Each fragment that reached this pixel, in order. Click one to unfold it.",
        );
        let hidden = note.details.len().saturating_sub(MAX_FRAGMENTS);
        if hidden > 0 {
            sheet.remark(&format!("{hidden} earlier fragments, and then:"));
        }
        // What shows in the end is open from the start.
        let shown = note.details.iter().rposition(|detail| detail.call == note.call);
        for (index, detail) in note.details.iter().enumerate().skip(hidden) {
            let from_the_end = note.details.len() - index;
            branch(sheet, detail, &mut vec![from_the_end], shown == Some(index), &mut self.flipped);
        }
    }
}

fn answer(sheet: &Sheet, note: &Note, [x, y]: [u32; 2]) {
    let mut head = sheet.row(48.0);
    let color: [f32; 4] = note.swatch.map_or([0.0; 4], Into::into);
    sheet.swatch(head.cut_left(head.height()).inset(sheet.px(2.0), sheet.px(2.0)), color);
    head.cut_left(sheet.px(8.0));
    let mut title = head.cut_top(sheet.px(26.0));
    sheet.line_link(&mut title, note.call.and_then(|call| sheet.moment.record.call(call)));
    sheet.write_in(&mut title, Font::Heading, sheet.palette.text, &format!("Pixel {x}, {y}"));
    note.swatch.inspect(|_| {
        _ = sheet.write_in(&mut head, Font::Code, sheet.palette.muted, &Tuple(&color[..3]).to_string())
    });
    sheet.prose(Font::Body, sheet.palette.text, &note.text, [0.0; 2]);
}

fn branch(
    sheet: &Sheet,
    note: &Note,
    path: &mut Vec<usize>,
    starts_open: bool,
    flipped: &mut HashSet<Vec<usize>>,
) {
    let (palette, _id) = (sheet.palette, sheet.push_id_usize(path[path.len() - 1]));
    let is_open = !note.details.is_empty() && starts_open != flipped.contains(path);
    let indent = sheet.px(10.0) * (path.len() - 1) as f32;
    let call = note.call.and_then(|call| sheet.moment.record.call(call));
    let margins = [
        indent + sheet.px(if note.swatch.is_some() { 36.0 } else { 17.0 }),
        call.map_or(0.0, |_| sheet.px(30.0)),
    ];
    let ink = if path.len() == 1 || !note.details.is_empty() || note.swatch.is_some() {
        palette.text
    } else {
        palette.muted
    };
    let row = sheet.prose(Font::Small, ink, &note.text, margins);
    let mut first_line = Rect { left: row.left + indent, ..row }.cut_top(sheet.px(23.0));
    call.inspect(|&call| sheet.line_link(&mut first_line, Some(call)));
    let arrow = first_line.cut_left(sheet.px(16.0));
    let patch = first_line.cut_left(sheet.px(16.0)).centered([sheet.px(14.0); 2]);
    note.swatch.inspect(|&color| sheet.swatch(patch, color.into()));
    if note.details.is_empty() {
        return;
    }
    if sheet.hit("Unfold", row) && !flipped.remove(path) {
        flipped.insert(path.clone());
    }
    let ink = if sheet.is_item_hovered() { palette.accent } else { palette.muted };
    sheet.icon(arrow, if is_open { Icon::ChevronDown } else { Icon::ChevronRight }, ink);
    for (index, detail) in note.details.iter().enumerate().filter(|_| is_open) {
        path.push(index);
        // A light's terms are what people open a vertex for.
        branch(sheet, detail, path, path.len() > 2, flipped);
        path.pop();
    }
    let x = arrow.center()[0].round();
    sheet.fill(
        Rect { left: x, right: x + 1.0, top: arrow.bottom, bottom: sheet.rest().top },
        faded(palette.line, is_open.into()),
        0.0,
    );
}
