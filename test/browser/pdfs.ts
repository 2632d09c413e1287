export function pdfOf(pages: number): string {
  const numbers = Array.from({ length: pages }, (_, index) => index + 1)
  const objects = numbers.flatMap((number) => {
    const drawing = `0 0 1 rg 0 0 200 250 re f BT /F 12 Tf 20 270 Td (Sheet ${number}) Tj ET`
    return [
      `${number}0 0 obj <</Type/Page/Parent 2 0 R/Contents ${number}1 0 R>> endobj`,
      `${number}1 0 obj <</Length ${drawing.length}>> stream\n${drawing}\nendstream endobj`,
    ]
  })
  return [
    '%PDF-1.4',
    '1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj',
    `2 0 obj <</Type/Pages/Count ${pages}/Kids[${numbers.map((number) => `${number}0 0 R`).join(' ')}]`,
    '/MediaBox[0 0 200 300]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj',
    ...objects,
    'trailer <</Root 1 0 R>>',
  ].join('\n')
}
