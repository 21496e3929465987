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
// A summary long enough to run over its page is followed at once, so that no page is left bare.
#if report.findings.len() <= 2 and report.limits.len() <= 5 { pagebreak(weak: true) }
#material(report)
#for section in report.comparisons {
  if report.comparisons.len() > 1 { pagebreak(weak: true) }
  comparison(section)
}
#examiner(report.opinion)
#method(report)
#record(report)
