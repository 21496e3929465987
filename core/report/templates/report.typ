// The report. Its data comes from `document.py` as JSON, so no text is ever read as markup.
#import "style.typ": report-style
#import "summary.typ": first-page
#import "material.typ": material
#import "comparison.typ": comparison
#import "closing.typ": examiner, method, record

#let input(name) = json(bytes(sys.inputs.at(name)))
#let report = input("report")
#show: report-style.with(report)

#first-page(report, input("logo"), input("missing"))
#pagebreak(weak: true)
#material(report)
#for section in report.comparisons { comparison(section) }
#examiner(report.opinion)
#method(report)
#record(report)
