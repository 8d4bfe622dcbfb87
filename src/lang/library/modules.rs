//! The parts of the library that are written in C++. Each is parsed when a process first needs it.

use std::sync::OnceLock;

use bumpalo::Bump;

use super::{has_word, is_type};
use crate::lang::syntax::{Node, parse};
use crate::lang::token::{Dialect, LIBRARY_FILE, tokenize};
use crate::source::Diagnostic;

pub(in crate::lang) struct Module {
    /// The types that it declares, separated by spaces.
    pub(super) types: &'static str,
    /// Its other names.
    pub(super) values: &'static str,
    source: &'static str,
    items: OnceLock<Result<&'static [Node<'static>], Diagnostic>>,
}

impl Module {
    const fn new(source: &'static str, types: &'static str, values: &'static str) -> Self {
        Self { types, values, source, items: OnceLock::new() }
    }

    /// Its declarations.
    pub fn items(&self) -> Result<&'static [Node<'static>], Diagnostic> {
        let parse = || {
            let arena = Box::leak(Box::new(Bump::new()));
            let tokens: Vec<_> = tokenize(self.source, LIBRARY_FILE).collect();
            Ok(parse(arena, &tokens, Dialect::Cpp, &is_type)?.items)
        };
        self.items.get_or_init(parse).clone()
    }
}

pub(in crate::lang) static MODULES: [Module; 24] = [
    Module::new(include_str!("cpp/bit.h"), "__bit __bit_iterator", ""),
    Module::new(include_str!("cpp/complex.h"), "complex", "polar"),
    Module::new(include_str!("cpp/bitset.h"), "bitset", ""),
    Module::new(
        include_str!("cpp/utility.h"),
        "__value pair less greater equal_to plus multiplies numeric_limits initializer_list type_info type_index",
        "min max __min __max minmax clamp lerp swap exchange make_pair __find_base __pure_virtual __typeid",
    ),
    Module::new(
        include_str!("cpp/type_traits.h"),
        "integral_constant true_type false_type enable_if enable_if_t conditional conditional_t remove_reference \
        remove_reference_t remove_const remove_const_t remove_pointer decay decay_t is_same is_integral \
        is_floating_point is_arithmetic is_class is_enum is_pointer is_base_of",
        "is_same_v is_integral_v is_floating_point_v is_arithmetic_v is_class_v is_enum_v is_pointer_v is_base_of_v",
    ),
    Module::new(include_str!("cpp/optional.h"), "optional nullopt_t", "nullopt make_optional"),
    Module::new(
        include_str!("cpp/mutex.h"),
        "mutex recursive_mutex lock_guard unique_lock scoped_lock atomic",
        "",
    ),
    Module::new(
        include_str!("cpp/exception.h"),
        "exception logic_error runtime_error invalid_argument out_of_range domain_error length_error range_error \
        overflow_error underflow_error bad_alloc bad_cast bad_function_call bad_optional_access",
        "__throw __catch __begin_handling __check_cast",
    ),
    Module::new(
        include_str!("cpp/memory.h"),
        "auto_ptr unique_ptr shared_ptr weak_ptr enable_shared_from_this",
        "make_unique make_shared static_pointer_cast dynamic_pointer_cast",
    ),
    Module::new(include_str!("cpp/functional.h"), "function reference_wrapper", "bind placeholders ref cref"),
    Module::new(include_str!("cpp/tuple.h"), "tuple", "make_tuple tie get ignore"),
    Module::new(
        include_str!("cpp/iterator.h"),
        "__reverse istream_iterator istreambuf_iterator ostream_iterator",
        "distance advance next prev back_inserter inserter begin end size",
    ),
    Module::new(
        include_str!("cpp/algorithm.h"),
        "",
        "qsort bsearch sort stable_sort reverse random_shuffle fill fill_n copy find find_if count count_if remove \
         remove_if min_element max_element accumulate for_each any_of all_of none_of transform iota \
         unique shuffle lower_bound upper_bound binary_search replace copy_if copy_n equal generate is_sorted nth_element \
        partial_sort rotate minmax_element iter_swap inner_product replace_if __sorted_places gcd lcm partition \
        stable_partition next_permutation set_union set_intersection set_difference make_heap push_heap pop_heap \
        generate_n lexicographical_compare find_if_not erase_if __are_equal __is_before",
    ),
    Module::new(include_str!("cpp/vector.h"), "vector", ""),
    Module::new(include_str!("cpp/containers.h"), "array deque stack queue priority_queue", ""),
    Module::new(include_str!("cpp/list.h"), "list forward_list __cursor __link __node __place", ""),
    Module::new(include_str!("cpp/map.h"), "map set multimap multiset unordered_map unordered_set hash", ""),
    Module::new(
        include_str!("cpp/random.h"),
        "mt19937 default_random_engine random_device uniform_int_distribution uniform_real_distribution \
        normal_distribution bernoulli_distribution exponential_distribution discrete_distribution",
        "",
    ),
    Module::new(
        include_str!("cpp/string.h"),
        "string basic_string string_view",
        "to_string stoi stol stoll stoul stoull stof stod stold string_literals",
    ),
    Module::new(
        include_str!("cpp/iostream.h"),
        "ios ios_base istream ostream iostream",
        "cin cout cerr clog endl ends flush fixed scientific defaultfloat left right dec hex oct showpoint \
         noshowpoint showpos noshowpos boolalpha noboolalpha uppercase nouppercase setw setprecision setfill \
         setiosflags resetiosflags getline ws internal showbase noshowbase skipws noskipws",
    ),
    Module::new(
        include_str!("cpp/fstream.h"),
        "ifstream ofstream fstream stringstream istringstream ostringstream",
        "",
    ),
    Module::new(
        include_str!("cpp/time.h"),
        "timeval timeb timespec timezone tm ratio milli micro nano",
        "CLOCK_REALTIME CLOCK_MONOTONIC ftime gettimeofday clock_gettime nanosleep localtime localtime_r localtime_s \
         gmtime mktime strftime put_time asctime ctime chrono this_thread literals chrono_literals __suffix_s __suffix_ms __suffix_us",
    ),
    Module::new(
        include_str!("cpp/extras.h"),
        "div_t",
        "_vscprintf sprintf_s vsprintf_s strcpy_s strcat_s fopen_s gets_s itoa _itoa _itoa_s modf modff frexp frexpf div \
         strncpy_s getcwd _getcwd _strlwr clrscr errno mkdir _mkdir strtok_r strtok_s access F_OK X_OK W_OK R_OK \
         _strupr strlwr strupr strrev gcvt arc4random arc4random_uniform strerror perror ENOENT EINTR EBADF ENOMEM \
         EACCES EEXIST EINVAL EDOM ERANGE __checked",
    ),
    Module::new(
        include_str!("cpp/windows.h"),
        "LARGE_INTEGER POINT RECT COORD COLORREF SYSTEMTIME",
        "SND_SYNC SND_ASYNC SND_NODEFAULT SND_LOOP SND_NOSTOP SND_PURGE SND_ALIAS SND_FILENAME MB_OK MB_ICONERROR \
         MB_ICONSTOP MB_ICONEXCLAMATION MB_ICONWARNING MB_ICONINFORMATION STD_OUTPUT_HANDLE TEXT PlaySound PlaySoundA \
         sndPlaySound sndPlaySoundA mciSendString mciSendStringA Beep MessageBox MessageBoxA GetModuleHandle GetStdHandle \
         SetConsoleTextAttribute FreeConsole QueryPerformanceFrequency QueryPerformanceCounter \
         MB_ICONQUESTION MB_OKCANCEL MB_YESNOCANCEL MB_YESNO MB_RETRYCANCEL IDOK IDCANCEL IDRETRY IDYES IDNO RT_BITMAP \
         FindResource LoadResource LockResource SM_CXSCREEN SM_CYSCREEN GetSystemMetrics ShowCursor \
        VK_LBUTTON VK_RBUTTON VK_MBUTTON VK_BACK VK_TAB VK_RETURN VK_SHIFT VK_CONTROL VK_MENU VK_ESCAPE VK_SPACE VK_PRIOR \
        VK_NEXT VK_END VK_HOME VK_LEFT VK_UP VK_RIGHT VK_DOWN VK_INSERT VK_DELETE VK_F1 VK_F2 VK_F3 VK_F4 VK_F5 VK_F6 VK_F7 \
        VK_F8 VK_F9 VK_F10 VK_F11 VK_F12 VK_LSHIFT VK_RSHIFT VK_LCONTROL VK_RCONTROL VK_LMENU VK_RMENU \
        GetConsoleWindow ShowWindow SetConsoleTitle SetConsoleOutputCP OutputDebugString OutputDebugStringA wsprintf SW_HIDE \
        SW_SHOW CP_UTF8 AllocConsole SetConsoleCursorPosition SetConsoleCP MessageBeep timeBeginPeriod timeEndPeriod \
        wglGetProcAddress RGB GetRValue GetGValue GetBValue GetLocalTime GetSystemTime",
    ),
];

/// The index of the module that declares `name`.
pub(in crate::lang) fn module_of(name: &str) -> Option<usize> {
    MODULES.iter().position(|module| has_word(module.types, name) || has_word(module.values, name))
}

#[cfg(test)]
mod tests {
    /// A second meaning would be an error in each program that happens to use both.
    #[test]
    fn no_name_of_the_library_has_two_meanings() {
        let mut names: Vec<_> = crate::lang::library::names().collect();
        names.sort_unstable();
        assert_eq!(names.windows(2).filter(|pair| pair[0] == pair[1]).collect::<Vec<_>>(), [&[""; 0]; 0]);
    }
}
