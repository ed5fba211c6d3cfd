//! The words that vary a rebirth.

use dawson_model::vocabulary::{ModifierSyntax, Operand};

use crate::modifier;

const fn with_walks(modifier: ModifierSyntax) -> ModifierSyntax {
    ModifierSyntax { operand: Operand::Walks, ..modifier }
}

pub const REX_INCLUSIVE: ModifierSyntax = modifier(["RexInclusive", "RexInklusive", "RexInclusif"]);
pub const REX_EXCLUSIVE: ModifierSyntax = modifier(["RexExclusive", "RexExklusive", "RexExclusif"]);
pub const LAST_MOVE: ModifierSyntax = modifier(["LastMove", "LetzterZug", "CoupDernier"]);
pub const WAIT_CAPTURE: ModifierSyntax =
    modifier(["WaitCapture", "NaechsterSchlag", "PriseProchaine"]);
pub const CLONE: ModifierSyntax = modifier(["Clone", "Clone", "Clone"]);
pub const COUSCOUS: ModifierSyntax = modifier(["Couscous", "Couscous", "Couscous"]);
pub const MIRROR: ModifierSyntax = modifier(["Mirror", "Spiegel", "Malefique"]);
pub const APRIL: ModifierSyntax = with_walks(modifier(["April", "April", "Avril"]));
pub const EQUIPOLLENTS: ModifierSyntax = modifier(["Equipollents", "Equipollents", "Equipollents"]);
pub const PARRAIN: ModifierSyntax = modifier(["Parrain", "Parrain", "Parrain"]);
pub const CONTRA_PARRAIN: ModifierSyntax =
    modifier(["ContraParrain", "ContraParrain", "ContraParrain"]);
pub const RANK: ModifierSyntax = modifier(["Rank", "Reihe", "Rangee"]);
pub const FILE: ModifierSyntax = modifier(["File", "File", "Colonne"]);
pub const SYMMETRY: ModifierSyntax = modifier(["Symmetry", "Symmetrie", "Symetrie"]);
pub const VERTICAL_SYMMETRY: ModifierSyntax =
    modifier(["VerticalSymmetry", "VertikaleSymmetrie", "VerticaleSymetrique"]);
pub const HORIZONTAL_SYMMETRY: ModifierSyntax =
    modifier(["HorizontalSymmetry", "HorizontaleSymmetrie", "HorizontaleSymetrique"]);
pub const DIAGRAM: ModifierSyntax = modifier(["Diagram", "Diagramm", "Diagramme"]);
pub const PWC: ModifierSyntax = modifier(["PWC", "Platzwechsel", "Echange"]);
pub const ANTIPODES: ModifierSyntax = modifier(["Antipodes", "Antipoden", "Antipodes"]);
pub const SUPER: ModifierSyntax = modifier(["Super", "Super", "Super"]);
pub const TAKE_MAKE: ModifierSyntax = modifier(["Take&Make", "Take&Make", "Take&Make"]);
pub const CAPTURE_SQUARE: ModifierSyntax = modifier(["CaptureSquare", "Schlagfeld", "CaseDePrise"]);
pub const DIAMETRAL: ModifierSyntax = modifier(["Diametral", "Diametral", "Diametral"]);
pub const VERTICAL_MIRROR: ModifierSyntax =
    modifier(["VerticalMirror", "VertikalSpiegel", "MalefiqueVerticale"]);
pub const FRISCHAUF: ModifierSyntax = modifier(["Frischauf", "Frischauf", "Frischauf"]);
pub const CHAMELEON: ModifierSyntax =
    with_walks(modifier(["Chameleon", "Chamaeleon", "Chameleon"]));
pub const TURNCOATS: ModifierSyntax = modifier(["Turncoats", "Turncoat", "Turncoats"]);
pub const EINSTEIN: ModifierSyntax = modifier(["Einstein", "Einstein", "Einstein"]);
pub const REVERSAL_EINSTEIN: ModifierSyntax =
    modifier(["ReversalEinstein", "ReversesEinstein", "ReversEinstein"]);
pub const RELAXED: ModifierSyntax = modifier(["Relaxed", "Locker", "Relache"]);
pub const STRICT: ModifierSyntax = modifier(["Strict", "Strikt", "Stricte"]);
pub const ASSASSIN: ModifierSyntax = modifier(["Assassin", "Assassin", "Assassin"]);
pub const CALVET: ModifierSyntax = modifier(["Calvet", "Calvet", "Calvet"]);
pub const CHEYLAN: ModifierSyntax = modifier(["Cheylan", "Cheylan", "Cheylan"]);
pub const CAGE: ModifierSyntax = modifier(["Cage", "Kaefig", "Cage"]);
pub const VOLCANIC: ModifierSyntax = modifier(["Volcanic", "Vulkan", "Volcanique"]);
pub const PARACHUTE: ModifierSyntax = modifier(["Parachute", "Fallschirm", "Parachute"]);

#[rustfmt::skip]
pub const ALL: &[ModifierSyntax] = &[
    REX_INCLUSIVE, REX_EXCLUSIVE, LAST_MOVE, WAIT_CAPTURE, CLONE, COUSCOUS, MIRROR, APRIL,
    EQUIPOLLENTS, PARRAIN, CONTRA_PARRAIN, RANK, FILE, SYMMETRY, VERTICAL_SYMMETRY,
    HORIZONTAL_SYMMETRY, DIAGRAM, PWC, ANTIPODES, SUPER, TAKE_MAKE, CAPTURE_SQUARE, DIAMETRAL,
    VERTICAL_MIRROR, FRISCHAUF, CHAMELEON, TURNCOATS, EINSTEIN, REVERSAL_EINSTEIN, RELAXED, STRICT,
    ASSASSIN, CALVET, CHEYLAN, CAGE, VOLCANIC, PARACHUTE,
];

/// What each modifier of the Circe family means.
#[rustfmt::skip]
pub const RULES: &[(ModifierSyntax, &str)] = &[
    (REX_INCLUSIVE, "Applies the rule to royal men too. A king who would be reborn at once is not in check."),
    (REX_EXCLUSIVE, "Exempts royal men."),
    (LAST_MOVE, "The man is reborn after the next move."),
    (WAIT_CAPTURE, "The man is reborn after the next capture."),
    (CLONE, "The man takes the walk of the other man in the capture, unless that is royal."),
    (COUSCOUS, "The square is that of the other man in the capture."),
    (MIRROR, "The square is that of a like man of the other colour. With Equipollents the direction is reversed."),
    (APRIL, "Applies the rule to the pieces listed only, and strictly."),
    (EQUIPOLLENTS, "The square lies as far from the capture, and in the same direction, as the move went."),
    (PARRAIN, "Equipollents and LastMove. Pawns may step and capture from their first rank."),
    (CONTRA_PARRAIN, "Parrain and Mirror."),
    (RANK, "The square is on the rank of the capture, and on the man's home file: White's on ranks 1, 3, 5 and 7, and Black's on the others."),
    (FILE, "The square is on the file of the capture, and on the man's home rank."),
    (SYMMETRY, "The square is the capture square's image in the centre."),
    (VERTICAL_SYMMETRY, "The square is the capture square's image between the d-file and the e-file."),
    (HORIZONTAL_SYMMETRY, "The square is the capture square's image between the fourth and the fifth rank."),
    (DIAGRAM, "The square is the man's own in the diagram."),
    (PWC, "The square is the one that the captor left."),
    (ANTIPODES, "The square is four files and four ranks from the capture."),
    (SUPER, "The player chooses any empty square or, unless the rebirth is strict, none."),
    (TAKE_MAKE, "The player chooses an empty square one move of the man's walk from the capture. The rebirth is strict."),
    (CAPTURE_SQUARE, "The square is that of the capture."),
    (DIAMETRAL, "The square found is reflected in the centre."),
    (VERTICAL_MIRROR, "The square found is reflected from left to right."),
    (FRISCHAUF, "Promoted men, and those marked Frischauf, are reborn as fairy pieces are. In Mars and Phantom play only the marked men count."),
    (CHAMELEON, "The man first changes his walk along the list given, by default S B R Q S."),
    (TURNCOATS, "The reborn man, unless he is royal, changes colour."),
    (EINSTEIN, "A victim first goes one step down the list Q R B S P, and a captor one step up."),
    (REVERSAL_EINSTEIN, "A victim first goes one step up the list Q R B S P, and a captor one step down."),
    (RELAXED, "If the square is occupied the man is lost."),
    (STRICT, "If the square is occupied the capture is illegal."),
    (ASSASSIN, "A man on the square is removed. A king who could be removed so is in check."),
    (VOLCANIC, "If the square is occupied the man goes under it, and comes up when it is left. Men come up in the order in which they went under."),
    (PARACHUTE, "A man on the square, even a king, goes under the reborn one, and comes up when it is left. A side whose king is under cannot be checked."),
    (CAGE, "The player chooses an empty square from which the man has no legal move but captures; a pawn is first promoted. Under Circe pawns may step and capture from their first rank."),
    (CALVET, "A captor may be reborn on the square where he stands."),
    (CHEYLAN, "A captor may not be reborn on the square where he stands."),
];
