/** How a file of demand is read. */
export const INPUT_FORMATS = `
## Input formats

- CSV may have commas, semicolons, tabs or \`|\`; a \`sep=\` line; titles, comments or a console's block
  of labels above the header; no header; an index column; empty rows; and totals. All tables of
  InfluxDB's annotated CSV must have the same columns.
- Long CSV has a row for each sample of each series, as in \`time,pod,value\`. Each series becomes a
  column.
- Prometheus JSON is the answer of \`/api/v1/query_range\`, or several appended. Each series is a
  column, named as \`name{label="value"}\`.
- Other JSON has lists of samples anywhere in a document, or in several pages appended. Each series
  is a column, named by the labels that set it apart. That covers CloudWatch's \`get-metric-data\` and
  \`get-metric-statistics\`, Cloud Monitoring's \`timeSeries\`, Datadog's v1 and v2 query APIs, and
  Azure Monitor's metrics API.
- JSON Lines has an object on each line, or is a JSON list of them. Each field is a column.
- Access logs are in the common or combined format. The columns are \`time\`, \`method\`, \`path\`,
  \`status\` and \`bytes\`.
- Of k6's results, the rows of \`http_reqs\` are counted. Of Locust's \`stats_history.csv\`,
  \`Requests/s\` of \`Aggregated\` is read.
- A snapshot must have one demand. \`prescale export\` chooses among several.

Text is UTF-8, or UTF-16 with a byte-order mark, with any line ends. A Windows-1252 file gives the
same demand, though the accents in its names are lost.

## Columns

A flag names a column by its name in any case, its number from 1, or a part of its name that no
other has. A nested JSON field is named with dots, and a time in two columns as \`date+time\`.

The demand is the column named \`value\` or \`demand\`, or else the only one with numbers. With neither
\`--column\` nor \`--side-column\`, the other named columns of numbers are side signals. Columns of text
and row numbers are passed over. If each series has several columns, their names are such as
\`llama-0 rps\`, and \`--column '*rps'\` adds that one measure.

For an objective, a column such as \`requests\` or \`count\` makes the rows sums, and \`--column\` names
another. It is a rate if its name ends in \`per_second\`, \`rps\` or the like. A column of tokens is a
mean if its name has \`mean\` or \`avg\`.

## Adding series

Each series is put on the steps by itself, and then they are added. A longer \`--step\` takes the mean
of that sum.

- One that has not begun, or has ended, adds nothing. In a first or last step that the export cuts
  short, it adds its nearest value.
- One that misses a sample, or up to five minutes of them, adds its last value, with a warning. With
  \`--gaps zero\` it adds nothing, which suits counts that are left out when they are zero.
- One that is away for longer, or has an empty cell in a wide table, adds nothing, with a warning.
- A step in which no series has a sample is a gap, and so is a step at its edge that only some
  reach.
- Series that only follow one another, as when a pod is replaced, are read as one, with a warning.

## Times

A time may be ISO 8601; an epoch from 1990 on, in seconds down to nanoseconds; a spreadsheet's
serial day; local, as in \`01.03.2025 06:00\` or \`3/1/25 6:00 AM\`; or with words, as in
\`Sat, 01 Mar 2025 06:00:00 GMT\`. Months may be named in English, German, French, Spanish, Italian,
Portuguese or Dutch.

- A time with no offset is in \`--timezone\`, unless its column's name ends in \`UTC\`. A zone such as
  \`CST\` or \`IST\`, whose name several share, needs \`--timezone\`.
- When the clocks go back, the order of the rows tells the two passes through the hour apart. In a
  log that is out of order, a request with no offset may go to either. A time that the clocks skip
  is left out.
- Day or month first is settled by any date that fits only one order, or else by the order in which
  the days follow each other. Dates with dots have the day first. Otherwise give \`--date-order\`.
- Times that a spreadsheet has rounded to \`1.74081E+12\` are refused.
- A number near 45,000 is a spreadsheet's day only if its column is named as a date, or its
  fractions are those of minutes and hours.
- Times that count from the start of the file need \`--time-unit\`, unless their column is named
  \`seconds\`. The file is then taken to begin on Monday 1 January 2024.

## Numbers

A value is 0 or more. \`NaN\`, \`null\`, \`None\`, \`N/A\`, \`-\` and the like are gaps. \`1,234.5\`, \`1.234,5\`
and \`1 234,5\` are the same. \`1.2 K\`, \`1.5 Mil\` and \`2 KiB\` are multiplied out, and \`250 ms\` is 0.25.
A unit such as \`req/s\` or \`%\` is dropped, and a column must keep to one.

One number such as \`0,5\` or \`12.25\` settles the decimal mark for the file. If every mark has three
digits after it, \`1.234\` is a decimal and \`1,234\` needs \`--decimal\`. In a file with semicolons, both
are decimals if every number has a mark, and otherwise both need \`--decimal\`.

## Series and logs

The rows of a series may be in any order. The step is their usual distance, from \`1s\` to \`1d\`, and a
row that is a little off goes to the nearest step. Of several rows for one step the nearest is kept,
or the last in the file. If over a fifth of the rows contradict another, the file is refused: it is
a log, or several series. A longer \`--step\` takes the mean, so the unit stays.

A file is taken for a log only where a series does not fit, and a warning says so. It has no
numbers; or its times are uneven and it has a log's columns, such as a status, a path or tokens; or
its rows come under 5 s apart and each describes one request. Where both fit, give \`--rows\`.

In a log, an empty weight adds nothing, and other columns that flags name are averaged. A silence of
a day or more gets a warning. A first or last step that the log plainly covers only in part is left
out.

Duplicates, totals and unreadable rows are named with their line and time: five of each kind, and
then a count. A stray row, such as one from 1970, has the file refused: one that is over 60 days
from the rest, and further than the rest spans.

## The largest input

- A history, also from Prometheus: 2,000,000 steps, and 2,000 days.
- A file, unpacked: 64 GB, and 600 times its gzip. A snapshot, or JSON other than JSON Lines: 64 MB,
  as it is read whole.
- A line: 4 MB, and 2,000 columns.
- A series: 5,000,000 values in the columns that are read.
- Series with labels, which are held until the end: 2,000,000 rows, and 2,000 series.
- A log: any number of requests, but 1,000,000 on end with one time. It is read as a stream, so its
  memory depends on its steps.
`;
