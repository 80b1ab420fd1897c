# A change breaks links in files that it does not touch, so neither hook takes the names of the staged files.
- id: hpurl
  name: hpurl (links that this commit breaks)
  description: Fails on the links and fragments that work at HEAD and would not after the commit.
  entry: hpurl check --since HEAD
  language: node
  pass_filenames: false
  always_run: true
- id: hpurl-all
  name: hpurl (all links)
  description: Fails on every bad link or fragment that is not in a baseline.
  entry: hpurl check
  language: node
  pass_filenames: false
  always_run: true
