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
#context if here().page() == 1 { pagebreak(weak: true) }
#material(report)
#for section in report.comparisons {
  if report.comparisons.len() > 1 { pagebreak(weak: true) }
  comparison(section)
}
#examiner(report.opinion)
#method(report)
#record(report)
