// Imported only for its effect, and shipped without types.
declare module 'pdfjs-dist/legacy/build/pdf.worker.min.mjs'
