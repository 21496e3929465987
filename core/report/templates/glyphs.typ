// A trial page, which fails as PDF/A where the fonts lack one of the characters.
#import "style.typ": serif
#set text(font: serif, fallback: json(bytes(sys.inputs.fallback)))
#sys.inputs.text
