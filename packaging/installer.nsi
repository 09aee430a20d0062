; The Windows installer. It installs for one user, so it needs no administrator.
; windows.py writes DEFINITIONS.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!include LogicLib.nsh
!include "${DEFINITIONS}"

!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\glmviz"
!define PROGRAM "$INSTDIR\glmviz.exe"

Name glmviz
BrandingText "glmviz ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\glmviz"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro LANGUAGES

!macro REGISTER SUFFIX NAME
    WriteRegStr HKCU "${CLASSES}\${SUFFIX}" "" "glmviz.${NAME}"
    WriteRegStr HKCU "${CLASSES}\glmviz.${NAME}" "" "$(${NAME})"
    WriteRegStr HKCU "${CLASSES}\glmviz.${NAME}\DefaultIcon" "" '"${PROGRAM}",0'
    WriteRegStr HKCU "${CLASSES}\glmviz.${NAME}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro UNREGISTER SUFFIX NAME
    DeleteRegKey HKCU "${CLASSES}\glmviz.${NAME}"
    ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
    ${If} $0 == "glmviz.${NAME}" ; and not a program that has taken it since
        DeleteRegKey HKCU "${CLASSES}\${SUFFIX}"
    ${EndIf}
!macroend

!macro TELL_EXPLORER ; SHCNE_ASSOCCHANGED
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

; A running program cannot be deleted, so nothing else is touched while glmviz is open.
!macro REMOVE_PROGRAM
    retry:
    Delete "${PROGRAM}"
    ${If} ${FileExists} "${PROGRAM}"
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(still_open)" /SD IDCANCEL IDRETRY retry
        Abort
    ${EndIf}
    RMDir /r "$INSTDIR\_internal"
!macroend

Section Install
    !insertmacro REMOVE_PROGRAM ; an older version's libraries must not be mixed with these
    SetOutPath "$INSTDIR"
    File /r "${APP}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    SetOutPath "$DOCUMENTS" ; the shortcut's working folder, where file dialogs start
    CreateShortcut "$SMPROGRAMS\glmviz.lnk" "${PROGRAM}"
    !insertmacro EACH_FILE_TYPE REGISTER
    !insertmacro TELL_EXPLORER

    WriteRegStr HKCU "${UNINSTALL}" DisplayName glmviz
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon '"${PROGRAM}",0'
    WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

; Saved work and settings stay, and so does any file that the user has put in the folder.
Section Uninstall
    !insertmacro REMOVE_PROGRAM
    Delete "$INSTDIR\LICENCES.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\glmviz.lnk"
    !insertmacro EACH_FILE_TYPE UNREGISTER
    !insertmacro TELL_EXPLORER
    DeleteRegKey HKCU "${UNINSTALL}"
SectionEnd
