// Redraws pages of a finished PDF, for the dashboard's preview.
#set page(width: auto, height: auto, margin: 0pt, foreground: rect(width: 100%, height: 100%, stroke: 1.2pt + luma(205)))
#let pdf = bytes(json(bytes(sys.inputs.pdf)))
#for number in json(bytes(sys.inputs.pages)) {
  page(image(pdf, format: "pdf", page: number))
}
