// The texts with which a problem starts.

export const NEW_PROBLEM = `BeginProblem
Stipulation h#2
Option Variation
EndProblem
`;

/** The problem that a new user sees. */
export const EXAMPLE = `BeginProblem
Origin Example for dawson
Stipulation h#2
Condition Circe
Pieces White Kc4 Rb6 Sb5
       Black Kd7 Rd6 Bb2
Twin Move d7 a7
EndProblem
`;
