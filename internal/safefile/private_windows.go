package safefile

import "golang.org/x/sys/windows"

// makePrivate ignores failure, which happens only on a disk with no ACLs, such as FAT.
func makePrivate(path string) { _ = Restrict(path) }

// Restrict lets only this account open a file, or a folder and whatever is made
// in it. Windows ignores a file's mode, so this takes an ACL.
func Restrict(path string) error { return setACL(path, windows.PROTECTED_DACL_SECURITY_INFORMATION) }

// Inherit undoes Restrict: the parent folder's permissions apply again.
func Inherit(path string) error { return setACL(path, windows.UNPROTECTED_DACL_SECURITY_INFORMATION) }

func setACL(path string, inheritance windows.SECURITY_INFORMATION) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	// Allow (A) all access (FA), and hand that down to files (OI) and folders (CI).
	descriptor, err := windows.SecurityDescriptorFromString("D:(A;OICI;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return err
	}
	acl, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	return windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION|inheritance, nil, nil, acl, nil)
}
