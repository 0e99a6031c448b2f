# On Linux, `npm run dist` adds electronDist and electronVersion, from the runtime that set-up installed.
appId: app.providerworkbench
directories:
  output: release
  buildResources: assets
# The icons for macOS and Windows are made from this one.
icon: assets/icon.png
# No update feed is written, and the app has no updater.
publish: null
extraMetadata:
  # The deb target insists on the field, and there is no address to give.
  homepage: ''

files:
  - out/**
  - assets/icons/256x256.png
  - assets/examples/**
  - '!out/*/third-party-licenses.md'
  - '!node_modules/openpgp/{dist,lightweight}/**'
  - node_modules/openpgp/dist/node/openpgp.mjs
  - '!node_modules/fs-native-extensions/{include,src,prebuilds}/**'
  - '!node_modules/fs-native-extensions/{*.c,*.h,CMakeLists.txt}'
  - node_modules/fs-native-extensions/prebuilds/${platform}-${arch}/*.node
asarUnpack:
  - assets/examples/**
  - node_modules/**
extraResources:
  - { from: LICENSE, to: licenses/provider-workbench.txt }
  - { from: out/main/third-party-licenses.md, to: licenses/third-party-engine.md }
  - { from: out/renderer/third-party-licenses.md, to: licenses/third-party-window.md }
electronLanguages: [en]
# The native module ships Node-API builds, which fit every Electron.
npmRebuild: false

electronFuses:
  runAsNode: false
  # The window keeps no cookies, and their key would have the keychain ask for a password at the start.
  enableCookieEncryption: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Changing fuses breaks the signature without which Apple silicon starts nothing.
  resetAdHocDarwinSignature: true

toolsets:
  # The default needs libfuse2, and always turns Chromium's sandbox off.
  appimage: 1.0.3

linux:
  target: [deb, AppImage]
  executableName: provider-workbench
  # Paths, where the default would be file: addresses.
  executableArgs: ['%F']
  syncDesktopName: true
  icon: assets/icons
  category: Development
  synopsis: Operate Terraform and OpenTofu providers directly
  maintainer: The Provider Workbench authors
  desktop:
    entry:
      Name: Provider Workbench
      Keywords: terraform;opentofu;infrastructure;
deb:
  packageCategory: devel
  # Debian 13 and Ubuntu 24.04 renamed some libraries, hence the alternatives.
  depends:
    - libgtk-3-0t64 | libgtk-3-0
    - libasound2t64 | libasound2
    - libnss3
    - libgbm1
    - libudev1
  # The keychain, and opening links.
  recommends: [libsecret-1-0, xdg-utils]
  fpm: [LICENSE=/usr/share/doc/provider-workbench/copyright]

mac:
  target: dmg
  category: public.app-category.developer-tools
  # Lets a folder or a provider binary be dropped on the Dock icon.
  extendInfo:
    CFBundleDocumentTypes:
      - CFBundleTypeName: Workspace or provider
        CFBundleTypeRole: Viewer
        LSHandlerRank: Alternate
        LSItemContentTypes: [public.folder, public.unix-executable]

win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
  differentialPackage: false
dmg:
  writeUpdateInfo: false
