//! What the rarer elements may be combined with.
//!
//! A pair with one of these is played only if its rule has been compared with Popeye's. Any other
//! is refused, since the order of effects alone may not give what a composer means.

use dawson_fairy::Setup;
use dawson_model::vocabulary::ATTRIBUTES;
use dawson_model::{Colour, Condition, Goal, Refusal, Walk};

/// The elements with which all others combine, unless their row says otherwise.
const COMMON: &str = "Circe AntiCirce Madrasi AndernachChess Maximummer ChecklessChess GridChess Hole PromOnly Neutral Royal";

/// Elements that combine with each other; those of [`COMMON`] that they refuse; further partners.
#[rustfmt::skip]
const ROWS: &[(&str, &str, &str)] = &[
    ("Wormholes", "", "Chameleon AntiMarsCirce Patrouille SeriesCapture"),
    ("Influencer", "", "RoyalDynasty"),
    ("SnekChess SnekCircleChess", "", "UltramarineChess"),
    ("Football", "", "Super April ChameleonSequence VaultingKings"),
    ("LineChameleonChess", "", "ChameleonSequence Chameleon HurdleColourChanging"),
    ("LostPieces", "Circe Madrasi Neutral", "Paralysing"),
    ("SingleBox", "AntiCirce PromOnly Neutral", "Turncoats Magic"),
    ("HalfNeutral", "", "Super Take&MakeChess"),
    ("Magic", "Neutral", ""),
    ("Volage Hypervolage", "", "MarsCirce EinsteinChess Assassin"),
    ("Anda AndaInverse", "AntiCirce", "Chameleon"),
    ("MasandGeneralised", "AntiCirce", ""),
    ("#C", "", ""),
    ("ChameleonPursuit", "", ""),
    ("DarkSide TraitorChess", "AntiCirce AndernachChess Neutral", ""),
    ("Protean", "AntiCirce AndernachChess ChecklessChess", ""),
    ("GhostChess HauntedChess", "Circe AntiCirce", "Uncapturable"),
    ("Volcanic Parachute", "Hole", "Couscous Equipollents EiffelChess Paralysing"),
    ("Uncapturable", "", ""),
    ("Cage", "ChecklessChess", "ImmunChess Strict Volcanic"),
    ("DangerCirce", "", ""),
    ("PlusChess", "Circe AntiCirce Madrasi ChecklessChess GridChess", "Patrouille FunctionaryChess"),
    ("PowerTransfer", "GridChess Hole", ""),
    ("Immobilio", "", ""),
    ("LastCapture", "", "Parrain ContraParrain LastMove Equipollents"),
    ("CASTChess", "", ""),
    ("MultiCaptures", "AntiCirce", ""),
    ("Pepo", "AntiCirce", ""),
    ("AntiGuards", "", "SuperGuards"),
    ("PartialParalysis", "Madrasi", "Leffie"),
    ("Leffie", "", ""),
    ("ContactGridChess", "AntiCirce", ""),
    ("Jigger", "", ""),
    ("LeseMajeste", "", ""),
    ("CheekToCheek TransmissionMenace", "Circe AntiCirce Madrasi AndernachChess Maximummer ChecklessChess GridChess Neutral", ""),
    ("FuddledMen", "", "MessignyChess ExchangeCastling"),
    ("BackHome", "Maximummer", ""),
    ("PADChess", "", "StrictSAT"),
    ("WhiteMaxDister WhiteMinDister BlackMaxDister BlackMinDister", "", ""),
    ("StrictSAT", "AntiCirce", "SAT"),
    ("WhiteConsequentForcedSquare BlackConsequentForcedSquare", "Circe Madrasi ChecklessChess", ""),
    ("BlackChecks", "AntiCirce Maximummer GridChess", ""),
    ("LosingChess", "Maximummer", "MarineChess UltramarineChess"),
    ("ExclusiveChess", "Neutral", "Super ImmunChess RexInclusive"),
    ("MAFF AMU", "AntiCirce Maximummer ChecklessChess Neutral", ""),
    ("RoyalDynasty", "", ""),
    ("ExtinctionChess", "Neutral", ""),
    ("RepublicanChess", "ChecklessChess Neutral", "Chameleon"),
    ("WhiteSuperTransmutingKing BlackSuperTransmutingKing", "AndernachChess Maximummer", "Imitator BlackTransmutedKing Turncoats NoBlackCapture NoWhiteCapture"),
    ("WhiteOscillatingKings BlackOscillatingKings SwappingKings", "", ""),
    ("WhiteRoyalSquare BlackRoyalSquare", "AntiCirce", ""),
    ("CastlingChess Rokagogo", "Maximummer", "HaanerChess ExchangeCastling"),
    ("ExchangeCastling", "Maximummer Neutral", ""),
    ("SeriesCapture", "Madrasi Maximummer GridChess", "ProteanChess EinsteinChess Kamikaze"),
    ("Bul Dob", "Circe AntiCirce Madrasi Maximummer", "Masand"),
    ("AllInChess MainlyInChess HalfInChess", "Circe AntiCirce AndernachChess Maximummer ChecklessChess Neutral", ""),
    ("AliceChess AliceA AliceB", "AntiCirce Maximummer ChecklessChess Hole", ""),
    ("ActuatedRevolvingBoard", "", "Super"),
    ("ActuatedRevolvingCentre", "", ""),
    ("RoleExchange", "GridChess", ""),
    ("MarineChess UltramarineChess ArgentinianChess Leofamily CavalierMajeur", "", ""),
    ("NormalPawn", "", "Take&MakeChess"),
];

/// The modifiers of the Circe family that only name another square or walk, and so bear on no pair.
const PLAIN_MODIFIERS: &str = "Mirror File Rank Symmetry VerticalSymmetry HorizontalSymmetry Antipodes PWC \
                               Diametral VerticalMirror Calvet Cheylan Chameleon";

fn lists(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|listed| listed == name)
}

/// Whether the row of `name` allows `other`, or `None` if it has no row.
fn allows(name: &str, other: &str) -> Option<bool> {
    let (kin, refused, further) = ROWS.iter().find(|row| lists(row.0, name))?;
    Some(
        lists(kin, other)
            || lists(further, other)
            || lists(COMMON, other) && !lists(refused, other),
    )
}

fn combine(one: &str, other: &str) -> bool {
    allows(one, other).max(allows(other, one)).unwrap_or(true)
}

/// The elements that the one called `name` combines with, if it does not combine with all.
pub fn company(name: &str) -> Option<Vec<&'static str>> {
    let &(_, _, further) = ROWS.iter().find(|row| lists(row.0, name))?;
    let rarer = ROWS.iter().map(|row| row.0).filter(|kin| !lists(kin, name));
    let known = [COMMON, further].into_iter().chain(rarer).flat_map(str::split_whitespace);
    let mut others: Vec<_> = known.filter(|other| combine(name, other)).collect();
    others.sort_unstable();
    others.dedup();
    Some(others)
}

/// Refuses a pair of elements that has no known rule. The `conditions` are spelled out.
pub fn check(setup: &Setup<'_>, conditions: &[Condition]) -> Result<(), Refusal> {
    let elements = elements(setup, conditions);
    for &one in elements.iter().filter(|&&one| allows(one, one).is_some()) {
        if let Some(other) = elements.iter().find(|other| !combine(one, other)) {
            return Err(Refusal(format!(
                "{one} cannot be combined with {other}: no rule is known"
            )));
        }
    }
    Ok(())
}

/// The names of a twin's conditions, attributes and whatever else bears on their rules.
fn elements(setup: &Setup<'_>, conditions: &[Condition]) -> Vec<&'static str> {
    let mut names = Vec::new();
    for condition in conditions {
        let name = condition.names.english();
        let is_mummer = name.ends_with("imummer");
        let modifiers = condition.modifiers.iter().map(|modifier| modifier.names.english());
        if is_mummer || name.ends_with("Circe") || name == "ImmunChess" {
            names.extend(modifiers.filter(|modifier| !lists(PLAIN_MODIFIERS, modifier)));
        }
        if !lists("Dummy NoIProm", name) {
            names.push(if is_mummer { "Maximummer" } else { name });
        }
    }
    for man in setup.men() {
        let own = ATTRIBUTES.iter().filter(|(attribute, _)| man.attributes.contains(*attribute));
        names.extend(own.map(|(_, names)| names.english()));
        names.extend((man.colour == Colour::Neutral).then_some("Neutral"));
        names.extend((man.walk == Walk::new("O")).then_some("orphans"));
        names.extend((man.walk == Walk::new("F")).then_some("friends"));
    }
    let ends_in_check =
        |goal| matches!(goal, Goal::DoubleMate | Goal::CounterMate | Goal::AutoMate);
    let goals = setup.twin.stipulation.play.goals();
    names.extend(
        goals.into_iter().any(ends_in_check).then_some("a goal that leaves the mover in check"),
    );
    names.extend(setup.twin.options.null_moves.then_some("Option NullMoves"));
    names.sort_unstable();
    names.dedup();
    names
}
