//! Circe and its kin: rules that give a man a rebirth square.
//!
//! They share one set of modifiers, which a [`Rebirth`] holds, and differ in whom it applies to
//! and what the square is for.

mod anticirce;
mod cage;
mod circe;
mod declared;
mod homes;
mod immune;
mod last_capture;
mod limbo;
mod mars;
mod modifiers;
mod plus;
mod squares;
mod variant;

use anticirce::ANTI_CIRCE;
use circe::CIRCE;
use immune::{GENEVA, IMMUNE};
pub use mars::StartsInPlace;
use mars::{ANTI_MARS, MARS, PHANTOM};
use modifiers as m;
pub use modifiers::RULES as REBIRTH_MODIFIERS;
pub use variant::Rebirth;

use crate::Entry;

#[rustfmt::skip]
pub const ENTRIES: &[Entry] = &[
    last_capture::LAST_CAPTURE,
    CIRCE,
    CIRCE.alias(["CageCirce", "KaefigCirce", "CirceCage"], &[m::CAGE]),
    CIRCE.alias(["MirrorCirce", "SpiegelCirce", "CirceMalefique"], &[m::MIRROR]),
    CIRCE.alias(["PWC", "PlatzwechselCirce", "CirceEchange"], &[m::PWC]),
    CIRCE.alias(["CouscousCirce", "CouscousCirce", "CirceCouscous"], &[m::COUSCOUS]),
    CIRCE.alias(["MirrorCouscousCirce", "SpiegelCouscousCirce", "CirceCouscousMalefique"], &[m::COUSCOUS, m::MIRROR]),
    CIRCE.alias(["ChameleonCirce", "ChamaeleonCirce", "CirceCameleon"], &[m::CHAMELEON]),
    CIRCE.alias(["EquipollentsCirce", "EquipollentsCirce", "CirceEquipollents"], &[m::EQUIPOLLENTS]),
    CIRCE.alias(["FileCirce", "FileCirce", "FileCirce"], &[m::FILE]),
    CIRCE.alias(["MirrorFileCirce", "SpiegelFileCirce", "FileCirceMalefique"], &[m::FILE, m::MIRROR]),
    CIRCE.alias(["RankCirce", "RankCirce", "RankCirce"], &[m::RANK]),
    CIRCE.alias(["DiagramCirce", "DiagrammCirce", "CirceDiagramme"], &[m::DIAGRAM]),
    CIRCE.alias(["ParrainCirce", "CirceParrain", "CirceParrain"], &[m::PARRAIN]),
    CIRCE.alias(["ContraParrain", "KontraParrain", "ContraParrain"], &[m::CONTRA_PARRAIN]),
    CIRCE.alias(["SymmetryCirce", "SymmetrieCirce", "CirceSymetrique"], &[m::SYMMETRY]),
    CIRCE.alias(["VerticalSymmetryCirce", "VertikaleSymmetrieCirce", "CirceSymetriqueVerticale"], &[m::VERTICAL_SYMMETRY]),
    CIRCE.alias(["HorizontalSymmetryCirce", "HorizontaleSymmetrieCirce", "CirceSymetriqueHorizontale"], &[m::HORIZONTAL_SYMMETRY]),
    CIRCE.alias(["AntipodeanCirce", "AntipodenCirce", "CirceAntipoden"], &[m::ANTIPODES]),
    CIRCE.alias(["CirceClone", "CirceClone", "CirceClone"], &[m::CLONE]),
    CIRCE.alias(["MirrorCirceClone", "SpiegelCirceclone", "CirceCloneMalefique"], &[m::MIRROR, m::CLONE]),
    CIRCE.alias(["SuperCirce", "SuperCirce", "SuperCirce"], &[m::SUPER]),
    CIRCE.alias(["AprilChess", "Aprilschach", "EchecsAvril"], &[m::SUPER, m::APRIL]),
    CIRCE.alias(["FrischAufCirce", "FrischAufCirce", "FrischAufCirce"], &[m::FRISCHAUF]),
    CIRCE.alias(["DiametralCirce", "DiametralCirce", "CirceDiametrale"], &[m::DIAMETRAL]),
    CIRCE.alias(["VerticalMirrorCirce", "VertikalesSpiegelCirce", "CirceMalefiqueVerticale"], &[m::VERTICAL_MIRROR]),
    CIRCE.alias(["CirceAssassin", "AssassinCirce", "CirceAssassin"], &[m::ASSASSIN]),
    CIRCE.alias(["CirceTurncoats", "TurncoatCirce", "CirceTurncoats"], &[m::TURNCOATS]),
    CIRCE.alias(["CirceDoubleAgents", "DoppelAgentenCirce", "CirceDoubleAgents"], &[m::MIRROR, m::TURNCOATS]),
    CIRCE.alias(["CirceTake&Make", "CirceTake&Make", "CirceTake&Make"], &[m::TAKE_MAKE]),
    ANTI_CIRCE,
    ANTI_CIRCE.alias(["MirrorAntiCirce", "AntiSpiegelCirce", "AntiCirceMalefique"], &[m::MIRROR]),
    ANTI_CIRCE.alias(["DiagramAntiCirce", "AntiDiagrammCirce", "AntiCirceDiagramme"], &[m::DIAGRAM]),
    ANTI_CIRCE.alias(["FileAntiCirce", "AntiFileCirce", "AntiFileCirce"], &[m::FILE]),
    ANTI_CIRCE.alias(["MirrorFileAntiCirce", "AntiSpiegelFileCirce", "AntiFileCirceMalefique"], &[m::FILE, m::MIRROR]),
    ANTI_CIRCE.alias(["SymmetryAntiCirce", "AntiSymmetrieCirce", "AntiCirceSymetrique"], &[m::SYMMETRY]),
    ANTI_CIRCE.alias(["VerticalSymmetryAntiCirce", "VertikaleAntiSymmetrieCirce", "AntiCirceSymetriqueVerticale"], &[m::VERTICAL_SYMMETRY]),
    ANTI_CIRCE.alias(["HorizontalSymmetryAntiCirce", "HorizontaleAntiSymmetrieCirce", "AntiCirceSymetriqueHorizontale"], &[m::HORIZONTAL_SYMMETRY]),
    ANTI_CIRCE.alias(["AntipodeanAntiCirce", "AntiAntipodenCirce", "AntiCirceAntipoden"], &[m::ANTIPODES]),
    ANTI_CIRCE.alias(["EquipollentsAntiCirce", "AntiEquipollentsCirce", "AntiCirceEquipollents"], &[m::EQUIPOLLENTS]),
    ANTI_CIRCE.alias(["AntiCloneCirce", "AntiCloneCirce", "AntiCloneCirce"], &[m::CLONE]),
    ANTI_CIRCE.alias(["AntiSuperCirce", "AntiSuperCirce", "AntiSuperCirce"], &[m::SUPER]),
    MARS,
    MARS.alias(["MarsMirrorCirce", "MarsSpiegelCirce", "MarsCirceMalefique"], &[m::MIRROR]),
    ANTI_MARS,
    ANTI_MARS.alias(["AntiMarsMirrorCirce", "AntiMarsMalefiqueCirce", "AntiMarsMalefiqueCirce"], &[m::MIRROR]),
    ANTI_MARS.alias(["AntiMarsAntipodeanCirce", "AntiMarsAntipodeanCirce", "AntiMarsAntipodeanCirce"], &[m::ANTIPODES]),
    IMMUNE,
    IMMUNE.alias(["MirrorImmunChess", "SpiegelImmunschach", "ImmunMalefique"], &[m::MIRROR]),
    IMMUNE.alias(["FileImmunChess", "FileImmunSchach", "ImmunFile"], &[m::FILE]),
    IMMUNE.alias(["MirrorFileImmunChess", "SpiegelFileImmunSchach", "ImmunFileMalefique"], &[m::FILE, m::MIRROR]),
    IMMUNE.alias(["DiagramImmunChess", "DiagrammImmunSchach", "ImmunDiagramme"], &[m::DIAGRAM]),
    IMMUNE.alias(["SymmetryImmunChess", "SymmetrieImmunSchach", "ImmunSymmetrique"], &[m::SYMMETRY]),
    IMMUNE.alias(["ImmuneVerticalSymmetry", "ImmuneVertikaleSymmetrie", "ImmuneSymetriqueVerticale"], &[m::VERTICAL_SYMMETRY]),
    IMMUNE.alias(["ImmuneHorizontalSymmetry", "ImmuneHorizontaleSymmetrie", "ImmuneSymetriqueHorizontale"], &[m::HORIZONTAL_SYMMETRY]),
    IMMUNE.alias(["AntipodeanImmunChess", "AntipodenImmunSchach", "ImmunAntipoden"], &[m::ANTIPODES]),
    IMMUNE.alias(["EquipollentsImmunChess", "EquipollentsImmunSchach", "ImmunEquipollents"], &[m::EQUIPOLLENTS]),
    PHANTOM,
    GENEVA,
    plus::PLUS,
    homes::DANGER,
    homes::POWER_TRANSFER,
    homes::IMMOBILIO,
];
