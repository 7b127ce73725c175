<?php
// Loaded before the tests, with Xdebug. Writes a Recording of the listed files into the folder RECORD_INTO.

namespace CallRecorder;

/** The named functions that have a body, and the classes. */
function definitions(string $path, string $file, array &$found): void
{
    $tokens = array_values(array_filter(\PhpToken::tokenize(file_get_contents($path)), fn ($each) => !$each->isIgnorable()));
    [$open, $announced] = [[], null];
    foreach ($tokens as $index => $token) {
        $name = $tokens[$index + (($tokens[$index + 1]->text ?? '') === '&' ? 2 : 1)] ?? $token;
        if ($token->is([T_FUNCTION, T_CLASS]) && preg_match('/^\w+$/', $name->text) && !$tokens[$index - 1]?->is([T_NEW, T_DOUBLE_COLON])) {
            $kind = $token->is(T_CLASS) ? 'classes' : 'functions';
            $announced = [$kind, ['file' => $file, 'line' => $name->line, 'name' => $name->text, 'start' => $token->line]];
        } elseif ($token->is(';')) {
            $announced = null;
        } elseif ($token->is(['{', T_DOLLAR_OPEN_CURLY_BRACES])) {
            [$open[], $announced] = [$announced, null];
        } elseif ($token->id === ord('}') && ($closed = array_pop($open))) {
            [$kind, $entry] = $closed;
            if ($kind === 'classes') {
                $isOwn = fn ($each) => $each['file'] === $file && $each['line'] > $entry['line'] && $each['name'] === '__construct';
                $entry['constructors'] = array_values(array_filter($found['functions'], $isOwn));
            }
            $found[$kind][] = $entry + ['end' => $token->line];
        }
    }
}

/** @return iterable<array{string, string, string}> each distinct callee, with the file and the line of its call */
function traced(string $trace): iterable
{
    $seen = [];
    for ($stream = fopen($trace, 'r'); ($record = fgets($stream)) !== false;) {
        $fields = explode("\t", $record, 11);
        if (count($fields) === 11 && $fields[6] === '1') {
            $seen["$fields[5]\t$fields[8]\t$fields[9]"] = true;
        }
    }
    unlink($trace);
    return array_map(fn ($key) => explode("\t", $key), array_keys($seen));
}

function write(array $files, string $target): void
{
    $trace = xdebug_stop_trace();
    $found = ['functions' => [], 'classes' => [], 'calls' => [], 'executed' => []];
    foreach (array_intersect_key(xdebug_get_code_coverage(), $files) as $path => $lines) {
        $found['executed'][$files[$path]] = array_keys($lines);
    }
    xdebug_stop_code_coverage();
    foreach ($files as $path => $file) {
        definitions($path, $file, $found);
    }
    foreach (traced($trace) as [$callee, $path, $line]) {
        $parts = preg_split('/->|::/', $callee);
        try {
            $code = count($parts) === 2 ? new \ReflectionMethod(...$parts) : new \ReflectionFunction($callee);
        } catch (\ReflectionException) {
            continue; // A closure, or a method of an anonymous class.
        }
        if (isset($files[$path], $files[$code->getFileName()])) {
            $to = ['file' => $files[$code->getFileName()], 'line' => $code->getStartLine()];
            $found['calls'][] = ['at' => ['file' => $files[$path], 'line' => (int) $line], 'to' => $to, 'name' => $code->getShortName()];
        }
    }
    file_put_contents("$target.json", json_encode($found));
}

(function (): void {
    $listed = file(getenv('RECORD_FILES'), FILE_IGNORE_NEW_LINES);
    $files = array_combine(array_map(fn ($file) => realpath(getenv('RECORD_ROOT') . "/$file"), $listed), $listed);
    $folders = array_values(array_unique(array_map(fn ($file) => realpath(getenv('RECORD_ROOT') . '/' . explode('/', $file)[0]), $listed)));
    $target = getenv('RECORD_INTO') . '/' . getmypid();
    xdebug_set_filter(XDEBUG_FILTER_TRACING, XDEBUG_PATH_INCLUDE, $folders);
    xdebug_set_filter(XDEBUG_FILTER_CODE_COVERAGE, XDEBUG_PATH_INCLUDE, $folders);
    xdebug_start_code_coverage();
    xdebug_start_trace($target, XDEBUG_TRACE_COMPUTERIZED);
    register_shutdown_function(fn () => write($files, $target));
})();
