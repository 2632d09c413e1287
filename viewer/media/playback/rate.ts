/** For a clip that does not say how fast it plays. */
export const USUAL_FPS = 24
