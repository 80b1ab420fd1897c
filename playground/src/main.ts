import { setUpAnatomy } from './anatomy.js'
import { setUpFilePanel } from './file-panel.js'
import { setUpGallery } from './gallery.js'
import { setUpLinkBox } from './link-box.js'
import { setUpReadPanel } from './read-panel.js'
import { setUpSignPanel } from './sign-panel.js'
import { start } from './state.js'
import { setUpTabs } from './tabs.js'
import { setUpValuesPanel } from './values-panel.js'

setUpLinkBox()
setUpAnatomy()
setUpGallery()
setUpTabs()
setUpReadPanel()
setUpSignPanel()
setUpValuesPanel()
setUpFilePanel()
start()
