//! A MediaWiki XML dump, read one page at a time.

use std::io::{BufRead, ErrorKind};

use quick_xml::Reader;
use quick_xml::escape::{resolve_xml_entity, unescape};
use quick_xml::events::{BytesRef, BytesStart, Event};

use super::prose::prose;
use super::site::Site;
use super::stream::{FETCH_AGAIN, GIVE_A_WIKI, unreadable};
use super::wikitext::{link_targets, redirect_target};
use crate::error::{Cause, Error, Result};
use crate::games::links::{Link, WikiBuilder};
use crate::text::{grouped, quoted};

/// Adds the dump's articles and redirects to `wiki`. A part with no header keeps `site` as it is.
pub(super) fn read_dump(xml: impl BufRead, site: &mut Site, wiki: &mut WikiBuilder) -> Result<()> {
    let mut reader = Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut dump = Dump { site, wiki, depth: 0, content: String::new(), page: DumpPage::default() };
    let mut buffer = Vec::new();
    let mut has_begun = false;
    let cause = loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(element)) => {
                has_begun = true;
                dump.open(&element)?;
            }
            Ok(Event::End(element)) => dump.close(element.local_name().into_inner())?,
            Ok(Event::Text(text)) => dump.content.push_str(&text.xml10_content()),
            Ok(Event::CData(text)) => dump.content.push_str(&text.xml10_content()),
            Ok(Event::GeneralRef(entity)) => push_entity(&entity, &mut dump.content),
            Ok(Event::Eof) if has_begun && dump.depth == 0 => return Ok(()),
            Ok(Event::Eof) => break "the dump is truncated: it ends before </mediawiki>".into(),
            Ok(_) => {}
            Err(quick_xml::Error::Io(error)) => match error.kind() {
                ErrorKind::InvalidData => break error.to_string(),
                _ => return Err(unreadable(&error)),
            },
            Err(error) => break format!("the dump is truncated or damaged: {error}"),
        }
    };
    let mut place = format!("at byte {} of the XML", grouped(reader.buffer_position()));
    if !dump.page.title.is_empty() {
        place += &format!(", in or after the page {}", quoted(&dump.page.title));
    }
    Err(Error::new(Cause::Syntax, format!("{cause} ({place})")).fix(FETCH_AGAIN))
}

/// An entity that XML does not define is left for the wikitext.
fn push_entity(entity: &BytesRef, text: &mut String) {
    match (resolve_xml_entity(entity), entity.resolve_char_ref()) {
        (Some(known), _) => text.push_str(known),
        (None, Ok(Some(c))) => text.push(c),
        _ => text.extend(["&", &**entity, ";"]),
    }
}

#[derive(Default)]
struct DumpPage {
    title: String,
    /// Old dumps give no number for the namespace.
    in_main_namespace: Option<bool>,
    says_redirect: bool,
    redirect: Option<String>,
    /// That of the last revision.
    text: String,
}

struct Dump<'a> {
    site: &'a mut Site,
    wiki: &'a mut WikiBuilder,
    /// The number of open elements.
    depth: usize,
    /// The text since the last opening tag.
    content: String,
    page: DumpPage,
}

impl Dump<'_> {
    fn open(&mut self, element: &BytesStart) -> Result<()> {
        self.content.clear();
        self.depth += 1;
        match (self.depth, element.local_name().into_inner()) {
            (1, "mediawiki") => {}
            (1, other) => {
                return Err(Error::new(Cause::WrongKindOfFile, format!(
                    "this is not a MediaWiki dump: its outermost element is {}, not `mediawiki`",
                    quoted(other)
                ))
                .fix(GIVE_A_WIKI));
            }
            (2, "page") => {
                self.page =
                    DumpPage { title: std::mem::take(&mut self.page.title), ..DumpPage::default() };
            }
            (3, "namespaces") => self.site.expect_namespaces(),
            (3, "redirect") => {
                self.page.says_redirect = true;
                self.page.redirect = attribute(element, "title");
            }
            (4, "namespace") if attribute(element, "key").as_deref() == Some("0") => {
                if let Some(case) = attribute(element, "case") {
                    self.site.case_sensitive = case == "case-sensitive";
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<()> {
        match (self.depth, name) {
            (2, "page") => self.add_page()?,
            (3, "case") => self.site.case_sensitive = self.content.trim() == "case-sensitive",
            (3, "dbname") => self.site.set_database(self.content.trim()),
            (3, "title") => self.page.title.clone_from(&self.content),
            (3, "ns") => self.page.in_main_namespace = Some(self.content.trim() == "0"),
            (4, "namespace") => self.site.add_namespace(&self.content),
            (4, "text") => self.page.text = std::mem::take(&mut self.content),
            _ => {}
        }
        self.depth = self.depth.saturating_sub(1);
        Ok(())
    }

    fn add_page(&mut self) -> Result<()> {
        let (page, site) = (&self.page, &*self.site);
        let title = site.title(&page.title);
        let is_main = page.in_main_namespace.unwrap_or_else(|| !site.has_namespace(&title));
        if !is_main || title.is_empty() {
            return Ok(());
        }
        let target = (page.redirect.as_deref().filter(|target| !target.is_empty()))
            .or_else(|| redirect_target(&page.text, page.says_redirect));
        if page.says_redirect || target.is_some() {
            let to = target.and_then(|target| site.link(target)).unwrap_or(Link::Away);
            return self.wiki.add_redirect(&title, &to);
        }
        let prose = prose(&page.text, site);
        let links = link_targets(&prose).filter_map(|target| match site.link(target)? {
            Link::Title(title) => Some(title),
            Link::Away => None,
        });
        self.wiki.add_article(&title, links)
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.try_get_attribute(name).ok()??;
    Some(unescape(&found.value).ok()?.into_owned())
}
