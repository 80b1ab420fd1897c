import { setUpFilePanel } from './file/file-panel.js'
import { setUpGallery } from './gallery.js'
import { setUpAnatomy } from './link/anatomy.js'
import { setUpLinkBox } from './link/link-box.js'
import { setUpQrCode } from './link/qr-code.js'
import { setUpReadPanel } from './link/read-panel.js'
import { setUpNotes } from './notes.js'
import { setUpSignPanel } from './sign/sign-panel.js'
import { setUpVerifyPanel } from './sign/verify-panel.js'
import { start } from './state/state.js'
import { setUpTabs } from './tabs.js'
import { setUpPackPanel } from './values/pack-panel.js'
import { setUpSealPanel } from './values/seal-panel.js'

setUpNotes()
setUpLinkBox()
setUpQrCode()
setUpAnatomy()
setUpGallery()
setUpTabs()
setUpReadPanel()
setUpSignPanel()
setUpVerifyPanel()
setUpPackPanel()
setUpSealPanel()
setUpFilePanel()
start()
