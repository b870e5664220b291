// The HTML report in Chromium. Its subjects run as one file, so that they share a browser and a few runs.
import './page/causes'
import './page/list'
import './page/keyboard'
import './page/case-view'
import './page/variants'
import './page/slices'
import './page/live'
import './page/access'
