/** Why no model is shown a file. */
export type Withheld = 'secret' | 'too-large';
