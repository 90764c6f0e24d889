// The values of viewer/web/constants.py, which page.py writes here as it makes the page.

/** @type {Record<string, any>} */
const fromPython = {/* FROM_PYTHON */};

/** @type {Record<string, number>} */
export const CONSTANTS = fromPython.constants;

/** @type {Record<string, string>} */
export const COLOURS = fromPython.colours;

/** @type {{kind: number, colour: string, width: number}[]} A map draws each kind of wall so. */
export const WALL_STYLES = fromPython.wallStyles;

/** @type {string} */
export const LOG_HEADING = fromPython.logHeading;
