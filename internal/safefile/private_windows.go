package safefile

import "golang.org/x/sys/windows"

// makePrivate fails only where nothing can be done: on a disk with no ACLs, such as FAT.
func makePrivate(path string) { _ = Restrict(path) }

// Restrict gives a file, or a folder and what is made in it, to this account
// alone. Windows ignores a file's mode, so this takes an ACL.
func Restrict(path string) error { return setACL(path, windows.PROTECTED_DACL_SECURITY_INFORMATION) }

// Inherit undoes Restrict: whoever the parent folder admits is admitted again.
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
