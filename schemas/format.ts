/** Raised only when an older release could misread a record. New kinds and optional fields keep it. */
export const FORMAT = 1
