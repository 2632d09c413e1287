/** Where the build puts what libraries load at run time, relative to the page. */
export const DECODERS_FOLDER = 'decoders/'

export const MESHOPT_SCRIPT = `${DECODERS_FOLDER}meshopt.js`

/** Holds pdf.js' worker, and its data folders under their own names. */
export const PDF_FOLDER = `${DECODERS_FOLDER}pdf/`

export const PDF_WORKER = `${PDF_FOLDER}worker.js`
