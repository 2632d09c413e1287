/** Where the build puts the Draco and KTX2 decoders, relative to the page. */
export const DECODERS_FOLDER = 'decoders/'

export const MESHOPT_SCRIPT = `${DECODERS_FOLDER}meshopt.js`
