[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Wile.Editor")]
