//! Writing the call that sets a piece of state, and choosing its place.

use super::Draft;
use crate::edit::{Edit, Side};
use crate::fixed::{Call, Capability, GlEnum, LightId, LightParameter, Query, Short, Variable};
use crate::inspect::calls::is_in_main_file;
use crate::inspect::{Moment, Objects};
use crate::lang::Site;
use crate::program::api;
use crate::program::{CallRef, Cause};
use crate::source::{Sources, Span};

/// The edits that insert a call for each of `missing`, with its numbers from `wishes`.
pub(super) fn calls(
    moment: &Moment,
    missing: &[Variable],
    wishes: &[(Variable, Vec<f32>)],
    draft: Draft<'_>,
) -> Vec<Edit> {
    let writer = Writer { moment, wishes, sources: draft.document.sources() };
    let mut code: Vec<String> = missing.iter().filter_map(|&variable| writer.call(variable)).collect();
    code.dedup();
    let place = missing.first().and_then(|&first| match relatives(first) {
        Some(relatives) if missing.iter().all(|&variable| moment.origin(variable).is_none()) => {
            after_relatives(moment, relatives).or_else(|| Some((Side::Before, before_frame(moment)?)))
        }
        _ => {
            let overridden = missing.iter().filter_map(|&variable| moment.origin(variable));
            Some((Side::Before, before_object(moment, overridden.max_by_key(|call| call.index))?))
        }
    });
    let Some((side, (outline, anchor))) = place.and_then(|(side, span)| Some((side, draft.statement(span)?)))
    else {
        return Vec::new();
    };
    // A declaration may not follow a label in C, nor be jumped over in C++.
    let is_in_case = ["case", "default"].iter().any(|label| outline.text(anchor.block).starts_with(label));
    let code =
        if is_in_case { format!("{{ {} }}", code.join(" ").replace('\n', " ")) } else { code.join("\n") };
    outline.insert_statement(&code, side, &anchor)
}

/// For what is set once for the whole scene: the groups of state that are set near it, nearest first.
fn relatives(variable: Variable) -> Option<[Vec<Variable>; 2]> {
    let of_light = |id: LightId| {
        LightParameter::all().map(move |part| Variable::Light(id, part)).chain([Capability::from(id).into()])
    };
    let model = [Query::LightModelAmbient, Query::LocalViewer, Query::TwoSide].map(Variable::from);
    let lighting: Vec<Variable> = model.into_iter().chain([Capability::Lighting.into()]).collect();
    let all = LightId::all().flat_map(of_light).collect::<Vec<_>>();
    match LightId::all().find(|&id| of_light(id).any(|other| other == variable)) {
        Some(id) => Some([of_light(id).collect(), [all, lighting].concat()]),
        None => lighting.contains(&variable).then_some([lighting, all]),
    }
}

fn after_relatives(moment: &Moment, relatives: [Vec<Variable>; 2]) -> Option<(Side, Span)> {
    let is_fit = |call: &CallRef<'_>| {
        is_in_main_file(&moment.record, call.site())
            && call.index < moment.call
            && matches!(call.segment.cause, Cause::Main | Cause::Display)
            && !matches!(call.entry.effect(), Some(Call::Disable(_)))
    };
    let latest = |group: Vec<Variable>| {
        group.into_iter().filter_map(|it| moment.origin(it)).filter(is_fit).max_by_key(|call| call.index)
    };
    relatives.into_iter().find_map(latest).map(|call| (Side::After, call.site().span))
}

/// The first statement of the user's that draws.
fn before_frame(moment: &Moment) -> Option<Span> {
    let record = &moment.record;
    let objects = Objects::new(record);
    let starts =
        objects.all().iter().map(|object| object.calls.start).take_while(|&start| start <= moment.call);
    let outermost =
        |start: usize| record.call(start)?.sites().filter(|site| is_in_main_file(record, site)).last();
    starts.filter_map(outermost).next().map(|site| site.span).or_else(|| before_object(moment, None))
}

/// The call that draws the moment's object, in the user's own code if possible. It is one that
/// starts after `overridden`.
pub(super) fn before_object(moment: &Moment, overridden: Option<CallRef<'_>>) -> Option<Span> {
    let record = &moment.record;
    let sites: Vec<&Site> = record.call(moment.call)?.sites().collect();
    let own = moment.object.as_ref().map(|object| record.program.site(object.site).span);
    let level = sites.iter().position(|site| Some(site.span) == own).unwrap_or(0);
    let outwards = sites[level..].iter().filter(|site| is_in_main_file(record, site));
    let holds_it = |site: &Site| overridden.is_some_and(|call| call.callers().any(|it| it.span == site.span));
    outwards.chain(sites[..=level].iter().rev()).find(|site| !holds_it(site)).map(|site| site.span)
}

/// Writes code that is the same in C, C++ and sketches.
struct Writer<'a> {
    moment: &'a Moment,
    wishes: &'a [(Variable, Vec<f32>)],
    sources: &'a Sources,
}

impl Writer<'_> {
    fn call(&self, variable: Variable) -> Option<String> {
        let values = self.values(variable);
        let is_on = values.first().is_some_and(|&flag| flag != 0.0);
        Some(match variable {
            Variable::Enabled(capability) => {
                format!("{}({});", if is_on { "glEnable" } else { "glDisable" }, capability.name())
            }
            Variable::Light(id, part) => self.named("glLight", &[id.name(), part.name()], &values),
            Variable::Material(face, part) => match self.moment.state.settings().tracked_color(face) {
                Some(tracked) if tracked.covers(part) => {
                    // The colour is one for all the parts that track it, so the first of them decides.
                    let is_tracked = |wish: &&(Variable, Vec<f32>)| matches!(wish.0, Variable::Material(_, part) if tracked.covers(part));
                    self.wishes.iter().find(is_tracked).filter(|first| first.0 == variable)?;
                    format!("glColor4f({});", list(&values))
                }
                _ => self.named("glMaterial", &[face.name(), part.name()], &values),
            },
            Variable::Query(query) => match query {
                Query::LightModelAmbient => self.named("glLightModel", &[query.name()], &values),
                Query::LocalViewer | Query::TwoSide => {
                    format!(
                        "glLightModeli({}, {});",
                        query.name(),
                        if is_on { "GL_TRUE" } else { "GL_FALSE" }
                    )
                }
                Query::CurrentColor => format!("glColor4f({});", list(&values)),
                Query::BlendColor => format!("glBlendColor({});", list(&values)),
                Query::BlendSource | Query::BlendDestination => {
                    self.with_enums("glBlendFunc", &[Query::BlendSource, Query::BlendDestination])?
                }
                Query::ColorMaterialFace | Query::ColorMaterialParameter => self.with_enums(
                    "glColorMaterial",
                    &[Query::ColorMaterialFace, Query::ColorMaterialParameter],
                )?,
                Query::BlendEquation => self.with_enums("glBlendEquation", &[query])?,
                Query::DepthMask => self.with_enums("glDepthMask", &[query])?,
                Query::ShadeModel => self.with_enums("glShadeModel", &[query])?,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The numbers that are wished for `variable`, or else those that it has.
    fn values(&self, variable: Variable) -> Vec<f32> {
        let wish = self.wishes.iter().find(|wish| wish.0 == variable);
        wish.map_or_else(|| self.moment.state.get(variable).numbers(), |wish| wish.1.clone())
    }

    /// A call to `function` whose arguments are the enums of `queries`.
    fn with_enums(&self, function: &str, queries: &[Query]) -> Option<String> {
        let enums: Vec<f64> =
            queries.iter().flat_map(|&query| self.values(query.into())).map(f64::from).collect();
        Some(format!("{function}({});", api::table().find(function)?.describe(&enums).join(", ")))
    }

    /// A call such as `glLightf` or, with an array before it, `glLightfv`.
    fn named(&self, stem: &str, enums: &[&str], values: &[f32]) -> String {
        let (arguments, numbers) = (enums.join(", "), list(values));
        if values.len() == 1 {
            return format!("{stem}f({arguments}, {numbers});");
        }
        let array = self.fresh_name(enums);
        format!("GLfloat {array}[] = {{{numbers}}};\n{stem}fv({arguments}, {array});")
    }

    /// A name such as `light1Diffuse` that is nowhere in the program.
    fn fresh_name(&self, enums: &[&str]) -> String {
        let words = enums.iter().flat_map(|name| name.split('_').skip(1));
        let mut stem: String = words.map(|word| word[..1].to_owned() + &word[1..].to_lowercase()).collect();
        stem[..1].make_ascii_lowercase();
        let is_fresh = |name: &String| self.sources.files().all(|(_, file)| !file.text().contains(name));
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        std::iter::once(stem.clone()).chain(numbered).find(is_fresh).unwrap_or_default()
    }
}

/// `1.0, 0.25`. Each has a point, so that dragging it later gives fractions.
fn list(values: &[f32]) -> String {
    let real = |&value: &f32| match Short(value).to_string() {
        text if text.contains('.') => text,
        whole => whole + ".0",
    };
    values.iter().map(real).collect::<Vec<_>>().join(", ")
}
