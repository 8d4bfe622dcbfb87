//! Getting each frame onto the screen: clearing, swapping and asking for the next.

use super::prelude::*;
use crate::program::DisplayMode;

pub(super) const RULES: &[Rule] = &[
    rule("cleared-after-drawing", One(cleared_after_drawing), TRIANGLES, "One triangle"),
    rule("never-swapped", One(never_swapped), BUGS, "The cone that wears away"),
    rule("never-flushed", One(never_flushed), BUGS, "The cone that wears away"),
    rule("never-redrawn", One(never_redrawn), BUGS, "The cone that wears away"),
    rule("set-too-late", One(set_too_late), TRIANGLES, "One triangle"),
    rule("depth-not-cleared", One(depth_not_cleared), BUGS, "The cone that wears away"),
    rule("color-not-cleared", One(color_not_cleared), BUGS, "The cone that wears away"),
];

fn cleared_after_drawing(case: &Case<'_>) -> Option<Report> {
    let frame = &case.first;
    let wipes = |call: &CallRef<'_>| {
        call.clears(Buffers::COLOR) && !call.state_before().settings().is_enabled(Capability::ScissorTest)
    };
    let clear = frame.display().rfind(wipes)?;
    // A drawing that was shown or read back before the clear has served its purpose.
    let is_used = |call: &CallRef<'_>| {
        call.presents() || call.name().starts_with("glRead") || call.name().starts_with("glCopy")
    };
    let stays_empty = frame.is_blank() && frame.shapes().next().is_none() && !case.is_animating;
    let lost: Vec<CallRef<'_>> = clear
        .earlier()
        .take_while(|call| {
            !call.clears(Buffers::COLOR) && (stays_empty || (call.runs_with(&clear) && !is_used(call)))
        })
        .filter(CallRef::draws)
        .collect();
    let first = *lost.last()?;
    let is_second = first.earlier().any(|call| call.runs_with(&clear) && call.clears(Buffers::COLOR));
    let moved = Remedy::new("Clear first", case.editor.move_call(clear, Side::Before, first));
    let dropped = case.editor.drop_call(clear);
    let remedy = case.visible_cure(if is_second || !first.runs_with(&clear) {
        [dropped, moved]
    } else {
        [moved, dropped]
    })?;
    let seen = if frame.is_blank() { "Nothing is seen" } else { "Part of the picture is missing" };
    let message = format!("{seen}: this glClear wipes what was drawn before it, from {} on.", first.line());
    let (advice, remedy) = match first.runs_with(&clear) {
        true => ("Clear once, before drawing.", Some(remedy)),
        false => ("Draw in the display callback, after it clears.", None),
    };
    Some(Report::new(clear.span(), message, advice).see([first.span()], "this is wiped").cured_by(remedy))
}

/// The last call of the display callback, if nothing that `presents` follows its drawing in any frame.
fn never_presented<'a>(case: &'a Case<'_>, presents: impl Fn(&CallRef<'_>) -> bool) -> Option<CallRef<'a>> {
    let is_presented = |frame: &Frame| {
        let first =
            frame.display().find(CallRef::draws).or(frame.display().find(|call| call.clears(Buffers::COLOR)));
        // A program that keeps drawing may show each frame at the start of the next.
        let mut shown_late = frame.record.calls().rev().skip_while(|call| !call.clears(Buffers::COLOR));
        first.is_none_or(|first| first.later().any(|call| presents(&call)))
            || (case.is_animating
                && shown_late.any(|call| call.segment.cause != Cause::Main && presents(&call)))
    };
    if case.program().is_sketch() || is_presented(&case.first) || is_presented(&case.later) {
        return None;
    }
    let last = case.first.display().rfind(|call| call.draws() || call.presents());
    last.filter(CallRef::presents).or(case.first.display().rfind(|call| call.name() != "glutPostRedisplay"))
}

/// The ways to end the display callback, whose `last` call is given, with `function`.
fn end_display_with(case: &Case<'_>, function: &str, last: CallRef<'_>) -> Vec<Remedy> {
    let mut remedies = case.editor.uncomment(&format!("{function}("));
    let end = case.first.display().next().and_then(|first| case.editor.side_by_side(last, first));
    remedies.extend(end.map(|[end, _]| case.editor.add(&format!("{function}();"), Side::After, end)));
    remedies
}

fn never_swapped(case: &Case<'_>) -> Option<Report> {
    let is_swap = |call: &CallRef<'_>| call.name() == "glutSwapBuffers";
    let is_double = case.first.record.display_mode.contains(DisplayMode::DOUBLE);
    let last = never_presented(case, is_swap).filter(|_| is_double)?;
    let mode = case.first.last_call_to("glutInitDisplayMode")?;
    let early = case.first.display().find(is_swap);
    let mut remedies = end_display_with(case, "glutSwapBuffers", last);
    let is_cured = |trial: &Case<'_>| never_presented(trial, is_swap).is_none();
    let other = match early {
        Some(early) => Some(Remedy::new("Swap last", case.editor.move_call(early, Side::After, last))),
        None => last.presents().then(|| Remedy::rewrite(last, "glutSwapBuffers()")),
    };
    // That is likelier than a new line, which comes last.
    let new_line = remedies.pop();
    remedies.extend(other.into_iter().chain(new_line));
    let message = format!(
        "A real window stays empty: with GLUT_DOUBLE ({}) drawing goes to a hidden buffer, and {}.",
        mode.line(),
        if early.is_some() {
            "this swap comes before the drawing"
        } else {
            "nothing swaps that onto the screen"
        }
    );
    let advice = "End the display callback with glutSwapBuffers(), or ask for GLUT_SINGLE.";
    let report = Report::new(early.unwrap_or(last).outermost(), message, advice);
    Some(report.see([mode.span()], "two buffers are asked for").cured_by(case.cure(remedies, is_cured)))
}

fn never_flushed(case: &Case<'_>) -> Option<Report> {
    let is_single = !case.first.record.display_mode.contains(DisplayMode::DOUBLE);
    let last = never_presented(case, |call| call.presents())
        .filter(|_| is_single && case.first.display().any(|call| call.draws()))?;
    let is_cured = |trial: &Case<'_>| never_presented(trial, |call| call.presents()).is_none();
    let message = "A real window may stay empty: it has one buffer, and no glFlush follows the drawing, \
                   so the driver is free to hold it back.";
    let report = Report::new(last.outermost(), message, "End the display callback with glFlush().");
    Some(report.cured_by(case.cure(end_display_with(case, "glFlush", last), is_cured)))
}

fn never_redrawn(case: &Case<'_>) -> Option<Report> {
    let asks = case.has_called("glutPostRedisplay") || case.has_called("glutPostWindowRedisplay");
    if asks || !case.is_animating || case.has_drawn_between_frames || case.program().is_sketch() {
        return None;
    }
    let start = case.first.last_call_to("glutIdleFunc").or(case.first.last_call_to("glutTimerFunc"))?;
    let function = start.argument_text(usize::from(start.name() == "glutTimerFunc"));
    if case.unmade().any(|site| &*site.name == "glutPostRedisplay" && *site.function == *function) {
        return None;
    }
    let tick = case.editor.start_of(function, start.site().span.file);
    let mut remedies = case.editor.uncomment("glutPostRedisplay(");
    remedies.extend(tick.map(|tick| case.editor.add("glutPostRedisplay();", Side::Before, tick)));
    let message = format!(
        "The picture stands still: {function} changes the scene, but never asks for it to be drawn again."
    );
    let report = Report::new(
        tick.unwrap_or(start.span()),
        message,
        format!("Call glutPostRedisplay() in {function}."),
    );
    let is_cured = |trial: &Case<'_>| trial.has_called("glutPostRedisplay");
    case.first.differs_from(&case.later).then(|| report.cured_by(case.cure(remedies, is_cured)))
}

fn set_too_late(case: &Case<'_>) -> Option<Report> {
    let is_clear_color =
        |call: &CallRef<'_>| matches!(call.effect(), Some(Call::Set(Setting::ClearColor(_))));
    let late = |early: CallRef<'_>, is_wanted: &dyn Fn(&CallRef<'_>) -> bool| {
        let is_first = !early.earlier().any(|call| is_wanted(&call));
        case.first.display().find(|call| call.index > early.index && is_wanted(call) && is_first)
    };
    let (clear, draw) = (
        case.first.display().find(|call| call.clears(Buffers::COLOR)),
        case.first.display().rfind(CallRef::draws),
    );
    let color = clear.and_then(|clear| Some((late(clear, &is_clear_color)?, clear)));
    let (call, user) = color.or_else(|| {
        Some((late(draw?, &|call| call.lens().is_some())?, case.first.display().find(CallRef::draws)?))
    })?;
    let remedy = Remedy::new(
        format!("Move it above {}", user.name()),
        case.editor.move_call(call, Side::Before, user),
    );
    let remedy = case.cure([remedy], |trial| trial.first.differs_from(&case.first))?;
    let message = format!(
        "The first frame is wrong: {} comes after the {} of {}, so it counts only from the next.",
        call.name(),
        user.name(),
        user.line()
    );
    Some(
        Report::new(call.span(), message, "State must be set before the call that uses it.")
            .note_if(case.is_animating || (call.lens().is_none() && !case.first.is_blank()))
            .cured_by(remedy),
    )
}

/// The ways to have the display callback clear `bits` before it draws, and the call to blame.
fn clear_first<'a>(case: &'a Case<'_>, bits: &str) -> Option<(CallRef<'a>, Vec<Remedy>)> {
    let draw = case.later.display().find(CallRef::draws)?;
    let mut before = draw.earlier().take_while(|call| call.runs_with(&draw));
    if let Some(clear) = before.find(|call| call.clears(Buffers::empty())) {
        return Some((clear, vec![Remedy::add_bits(clear, bits)]));
    }
    let [anchor, _] = case.editor.side_by_side(draw, case.later.display().next()?)?;
    let tests_depth = case.later.record.draws().any(|(_, _, draw)| draw.settings.tests_depth());
    let code =
        format!("glClear(GL_COLOR_BUFFER_BIT{});", if tests_depth { " | GL_DEPTH_BUFFER_BIT" } else { "" });
    let mut remedies = case.editor.uncomment("glClear(");
    remedies.push(case.editor.add(&code, Side::Before, anchor));
    Some((case.later.display().next()?, remedies))
}

fn depth_not_cleared(case: &Case<'_>) -> Option<Report> {
    let (first, segment) = case.later.last_run(Cause::Display)?;
    let draws = segment.scene.draws();
    let is_tested = |draw: &&Draw| draw.settings.tests_depth() && !matches!(draw.content, Content::Clear(_));
    let tested = draws.iter().find(is_tested).filter(|_| !case.program().is_sketch())?;
    if draws.iter().any(|draw| draw.wipes().contains(Buffers::DEPTH)) {
        return None;
    }
    let seen = if case.first.is_blank() { "Nothing is drawn" } else { "Later frames break up" };
    if let Some(clear) = case.later.display().find(|call| call.clears(Buffers::DEPTH)) {
        let mask = clear
            .earlier()
            .find(|call| call.name() == "glDepthMask")
            .filter(|_| !clear.state_before().settings().depth_mask)?;
        let remedy =
            case.visible_cure([case.editor.add("glDepthMask(GL_TRUE);", Side::Before, clear.span())])?;
        let message = format!(
            "{seen}: depth writes are still off at the glClear of {}, so it cannot clear depth.",
            clear.line()
        );
        return Some(
            Report::new(mask.span(), message, "Call glDepthMask(GL_TRUE) again before clearing.")
                .cured_by(remedy),
        );
    }
    let (call, remedies) = clear_first(case, "GL_DEPTH_BUFFER_BIT")?;
    let remedy = case.visible_cure(remedies)?;
    let tested = case.later.record.call(first + tested.calls.start as usize)?;
    let message = format!(
        "{seen}: the depth test is on, but the display callback never clears the depth buffer, so {} is tested against old depths.",
        tested.line()
    );
    let advice = "Start each frame with glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT).";
    Some(Report::new(call.outermost(), message, advice).cured_by(remedy))
}

fn color_not_cleared(case: &Case<'_>) -> Option<Report> {
    let clears = |frame: &Frame, is_counted: fn(Cause) -> bool| {
        frame.record.calls().any(|call| call.clears(Buffers::COLOR) && is_counted(call.segment.cause))
    };
    if case.program().is_sketch()
        || clears(&case.later, |cause| !matches!(cause, Cause::Main | Cause::Reshape))
    {
        return None;
    }
    let (call, remedies) = clear_first(case, "GL_COLOR_BUFFER_BIT")?;
    let is_cured =
        |trial: &Case<'_>| trial.first.differs_from(&case.first) || trial.later.differs_from(&case.later);
    let remedy = case.cure(remedies, is_cured)?;
    let background = case.first.record.state_at(case.first.record.len()).settings().clear_color;
    let was_cleared = clears(&case.first, |_| true);
    let message = match case.first.last_call_to("glClearColor") {
        Some(color) if !was_cleared && background.truncate().magnitude() > 0.0 => format!(
            "The background is not {}: glClearColor ({}) only chooses a colour, and nothing clears the window with it.",
            Tuple(&background[..3]),
            color.line()
        ),
        _ => "What moves leaves a trail: each frame is drawn over the last, as the colour buffer is not cleared.".into(),
    };
    let report =
        Report::new(call.outermost(), message, "Start each frame with glClear(GL_COLOR_BUFFER_BIT).");
    Some(report.note_if(was_cleared && !call.clears(Buffers::DEPTH)).cured_by(remedy))
}
