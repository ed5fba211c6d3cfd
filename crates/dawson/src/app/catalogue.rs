//! What the page offers to choose from. It keeps no list of its own.

use serde_json::{Value, json};

use crate::reference::topics::{Topic, sections};

pub fn catalogue() -> Value {
    let topic = |topic: &Topic| {
        let english = topic.keyword.as_str();
        let [german, french] = topic.translations.unwrap_or([english; 2]);
        json!({ "names": [english, german, french], "title": topic.title, "rule": topic.rule })
    };
    let topics = sections()
        .into_iter()
        .map(|(heading, topics)| (heading.to_owned(), topics.iter().map(topic).collect::<Value>()));
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "site": option_env!("DAWSON_SITE").filter(|address| !address.is_empty()),
        "largestFile": super::LARGEST_FILE,
        "definitions": dawson_report::definitions(),
        "topics": topics.collect::<serde_json::Map<_, _>>(),
        "notations": dawson_verify::Notation::ALL.map(|notation| format!("{notation:?}")),
        "twinKeywords": dawson_input::twin_keywords().map(|names| names.0).collect::<Vec<_>>(),
    })
}
